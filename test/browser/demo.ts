import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright-core';

const BIN = fileURLToPath(new URL('../../dist/bin/rps-bot.js', import.meta.url));

export function launchChromium() {
  return chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? '/usr/bin/chromium' });
}

/** Runs the built `rps-bot demo` in testing mode, where the computer plays rock, paper, scissors in turn. */
export function spawnDemo({ port = 0, env = {}, cwd = tmpdir() } = {}) {
  const child = spawn(process.execPath, [BIN, 'demo', '--port', String(port)], {
    cwd,
    env: { ...process.env, RPS_TESTING_MODE: 'true', ...env },
  });
  let output = '';
  const exited = once(child, 'close').then(([code]) => ({ code, output }));
  const url = new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const [, address] = /The demo is at (\S+)\s/.exec(output) ?? [];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`The demo ended before it was ready:\n${output}`)));
  });
  function stop() {
    child.kill();
    return exited;
  }
  return { url, exited, stop };
}

/** The left (0) or right (1) view of the page, driven as a person would. */
export function viewOf(page: Page, side: 0 | 1) {
  const root = page.locator('.view').nth(side);
  const box = root.getByRole('combobox', { name: 'Message as' });
  const messages = root.getByRole('article');
  const button = (name: string) => messages.getByRole('button', { name, exact: true }).last();
  const showing = (name: string) => root.getByRole('combobox', { name: `Message as ${name}` }).waitFor();
  return {
    root,
    box,
    messages,
    button,
    sees: (text: string | RegExp) => messages.filter({ hasText: text }).last().waitFor(),
    async send(text: string) {
      await box.fill(text);
      await box.press('Enter');
    },
    /** Resolves once the bot has answered. */
    async press(name: string) {
      const answered = page.waitForResponse(
        (response) => response.request().postDataJSON()?.type === 'press',
      );
      await button(name).click();
      await answered;
    },
    async switchTo(name: string) {
      await root.getByRole('group', { name: 'View as' }).getByRole('button', { name }).click();
      await showing(name);
    },
    async addPlayer(name: string) {
      await root.getByRole('button', { name: 'Add a player' }).click();
      await page.getByRole('dialog').getByLabel('Name').fill(name);
      await page.keyboard.press('Enter');
      await showing(name);
    },
  };
}
