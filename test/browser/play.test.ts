import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startSandbox } from '../support/sandbox.js';
import { spawnDemo } from './demo.js';
import { useBrowser } from './setup.js';

const visit = useBrowser();

function runDemo(options?: Parameters<typeof spawnDemo>[0]) {
  const demo = spawnDemo(options);
  onTestFinished(async () => void (await demo.stop()));
  return demo;
}

test('a newcomer beats the computer from a suggested command', async () => {
  const { left: ann, right: ben } = await visit(await runDemo().url);
  await ann.root.getByRole('button', { name: '/rps start 3' }).click();
  await ann.press('Paper');
  await ben.sees('The computer chose rock, so you win! (1-0)');
  await ann.press('Scissors');
  await ann.sees('(2-0)');
  await ann.press('Rock');
  await ann.sees('Congratulations! You won!');
  await ann.send('/rps score');
  await ben.sees('1 win, 0 losses');

  expect(await ann.button('Rock').count()).toBe(0);
});

test('a duel pings, plays to the end, and keeps a private reply to its owner', async () => {
  const { page, left: ann, right: ben } = await visit(await runDemo().url);
  const sentToBen = [];
  page.on('websocket', (socket) => {
    if (socket.url().endsWith('/1')) socket.on('framereceived', ({ payload }) => sentToBen.push(payload));
  });
  await page.reload();
  await ann.send('/rps challenge @Ben 1');
  await ben.sees('Pinged you');
  await ben.press('Accept');
  await ann.press('Rock');
  await ann.press('Paper');
  await ann.sees(/already chose.*Only you can see this/);
  await ben.press('Scissors');
  await ben.sees('@Ann wins the match!');

  expect(await ann.messages.count()).toBe(2);
  expect(await ben.messages.count()).toBe(1);
  expect(sentToBen.join()).toContain('wins the match');
  expect(sentToBen.join()).not.toContain('already chose');
});

test('a match is played by keyboard alone, at phone width', async () => {
  const {
    page,
    left: ann,
    right,
  } = await visit(await runDemo().url, { viewport: { width: 360, height: 700 } });
  await ann.box.pressSequentially('/sta');
  await ann.root.getByRole('option', { name: '/rps start', selected: true }).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('2 variant:rpsls\n');
  await ann.button('Paper').focus();
  await page.keyboard.press('Enter');
  await ann.sees('(1-0)');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await ann.sees('Congratulations! You won!');

  expect(await right.root.isVisible()).toBe(false);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('five players enter a tournament, and those out of view show their pings', async () => {
  const { left: ann, right: other } = await visit(await runDemo().url);
  await ann.send('/rps tournament 1');
  await other.press('Join');
  for (const name of ['Cat', 'Dan', 'Eve']) {
    await other.addPlayer(name);
    await other.press('Join');
  }
  await ann.sees('5 of 32');
  await other.switchTo('Ben');
  await ann.press('Start');
  await ann.button('Rock').waitFor();

  await expect.poll(() => ann.root.getByRole('button', { name: ', pinged' }).count()).toBeGreaterThan(0);
});

test('it leaves the real settings alone, refuses a port in use, and says when it has stopped', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'rps-demo-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const discord = await startSandbox();
  onTestFinished(discord.stop);
  const env = {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: 'sqlite://real.db',
  };
  const demo = runDemo({ cwd, env });
  const url = await demo.url;
  const { page, left: ann } = await visit(url);
  await ann.send('/rps start 1');
  await ann.press('Paper');

  const port = Number(new URL(url).port);
  const second = runDemo({ port });
  await expect(second.url).rejects.toThrow(new RegExp(`Port ${port} is in use: [^\\n]+\\n$`));
  expect((await second.exited).code).toBe(1);

  await demo.stop();
  await page.getByText('The demo has stopped').waitFor();
  expect(discord.requests).toEqual([]);
  expect(readdirSync(cwd)).toEqual([]);
});

test('@everyone can be picked as a role, which unsets the champion role', async () => {
  const { left: ann } = await visit(await runDemo().url);
  await ann.send('/rps-admin settings champion-role:@Champion');
  await ann.sees('Champion role: @Champion');
  await ann.box.pressSequentially('/rps-admin settings champion-role:@ev');
  await ann.root.getByRole('option', { name: '@everyone' }).click();
  await ann.box.press('Enter');
  await ann.sees('Champion role: none');
});
