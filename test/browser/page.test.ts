import { Routes } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { serveRoom } from '../../src/demo/server.js';
import { Flag } from '../../src/sandbox/constants.js';
import { serve } from '../demo/setup.js';
import { row, text } from '../sandbox/setup.js';
import { pageFolder, useBrowser } from './setup.js';

const visit = useBrowser();

/** A bot whose plain message turns into a V2 board with another button in the same spot. */
async function serveBoard() {
  const presses = [];
  const served = await serve(
    (got) => {
      if (!got.isButton()) return got.reply({ content: 'Play?', components: [row('Accept')] });
      presses.push(got.customId);
      const components = [text(`Pressed ${presses.length}`), row('Rocks!')];
      return got.update({ content: null, flags: Flag.componentsV2, components });
    },
    { pageFolder },
  );
  return { ...served, presses };
}

/** Whatever the page sent before this has reached the server by the time that it returns. */
async function settle(view) {
  await view.send('Done');
  await view.sees('Done');
}

test('the second click of a double click does nothing, and a later click does', async () => {
  const { url, presses } = await serveBoard();
  const { page, left } = await visit(url);
  await left.send('/hello');
  await left.press('Accept');
  await left.sees('Pressed 1');
  expect(await left.messages.textContent()).not.toContain('Play?');

  await left.button('Rocks!').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await settle(left);
  expect(presses).toEqual(['Accept']);
  await left.press('Rocks!');
  expect(presses).toEqual(['Accept', 'Rocks!']);
});

test('a held Enter presses once', async () => {
  const { url, presses } = await serveBoard();
  const { page, left } = await visit(url);
  await left.send('/hello');
  await left.button('Accept').focus();
  await page.keyboard.down('Enter');
  await left.sees('Pressed 1');
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await settle(left);

  expect(presses).toEqual(['Accept']);
});

test('a message that arrives out of view is announced, until the reader goes to it', async () => {
  const { url, room } = await serveBoard();
  for (let line = 0; line < 30; line++) await room.act(1, { type: 'send', text: `Line ${line}` });
  const { page, left, right } = await visit(url);
  const announcement = (view) => view.root.getByRole('button', { name: 'new message' });
  const scrolled = left.root.locator('.feed').evaluate((feed) => {
    feed.scrollTo({ top: 0 });
    return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  await scrolled;
  expect(await announcement(left).count()).toBe(0);

  await settle(right);
  expect(await announcement(left).textContent()).toBe('1 new message ↓');
  expect(await announcement(right).count()).toBe(0);
  await announcement(left).click();
  expect(await announcement(left).count()).toBe(0);
  expect((await left.messages.last().boundingBox()).y).toBeLessThan(page.viewportSize().height);
});

test('the theme and the players outlast a reload', async () => {
  const { page, left, right } = await visit((await serveBoard()).url, { colorScheme: 'light' });
  await page.getByRole('button', { name: 'Dark theme' }).click();
  await left.addPlayer('Cat');
  await right.switchTo('Ann');
  await page.reload();

  await left.root.getByText('Hello, Cat').waitFor();
  await right.root.getByText('Hello, Ann').waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('dark');
});

test('"not running" goes when the demo is back, and a view whose player is gone starts afresh', async () => {
  const [first, second] = [await serveBoard(), await serveBoard()];
  const { page, left, right } = await visit(first.url);
  await right.addPlayer('Cat');
  await first.stop();
  await left.send('Anyone?');
  await page.getByText('The demo is not running.').waitFor();

  onTestFinished((await serveRoom(second.room, Number(new URL(first.url).port), pageFolder)).stop);
  await right.root.getByText('Hello, Ben').waitFor();
  expect(await page.getByText('not running').count()).toBe(0);
  expect(await left.box.inputValue()).toBe('Anyone?');
});

test('the keyboard starts in the message box, and / leads back to it', async () => {
  const { page, left, right } = await visit((await serveBoard()).url);
  await page.keyboard.type('/hello\n');
  await right.button('Accept').focus();
  await page.keyboard.type('/po');

  expect(await right.box.inputValue()).toBe('/po');
  expect(await left.box.inputValue()).toBe('');
});

test('a deleted message goes, with its ping, and a link to it says so', async () => {
  const replies = [];
  const { url, room } = await serve(
    async (got) => {
      const cat = room.snapshot(0).players[2];
      const { resource } = await got.reply({ content: `Your move, <@${cat.id}>`, withResponse: true });
      const link = `https://discord.com/channels/${got.guildId}/${got.channelId}/${resource.message.id}`;
      await got.followUp(`[The reminder](<${link}>) is at ${link}`);
      replies.push(got);
    },
    { pageFolder },
  );
  await room.act(0, { type: 'add-player', name: 'Cat' });
  const { left } = await visit(url);
  await left.send('/hello');
  await left.root.getByRole('button', { name: 'Cat, pinged' }).waitFor();
  await left.button('The reminder').click();
  expect(await left.root.locator(':focus').textContent()).toContain('Your move, @Cat');

  await expect.poll(() => replies, { timeout: 10_000 }).toHaveLength(1);
  await replies[0].deleteReply();
  await left.root.getByRole('button', { name: 'Cat', exact: true }).waitFor();
  expect(await left.messages.count()).toBe(1);
  await left.button('#general › message').click();
  await left.root.getByText('That message is gone.').waitFor();
});

test('a role is picked from a list, given, and mentioned in a message of the channel route', async () => {
  const options = [{ type: 8, name: 'role', description: 'Which', required: true }];
  const { url } = await serve(
    async (got) => {
      const { id } = got.options.getRole('role');
      await got.reply({ content: 'Very well', flags: Flag.private });
      await got.client.rest.put(Routes.guildMemberRole(got.guildId, got.user.id, id));
      await got.client.rest.post(Routes.channelMessages(got.channelId), {
        body: { content: `Hail <@&${id}>` },
      });
    },
    { pageFolder, commands: [{ name: 'give', description: 'Gives', options }] },
  );
  const { left, right } = await visit(url);
  await left.box.fill('/give ');
  await left.root.getByRole('option', { name: '@Champion' }).click();
  await left.box.press('Enter');

  await left.sees('Hail @Champion');
  await right.sees('Hail @Champion');
  expect(await left.root.locator('.toolbar .tag').allTextContents()).toEqual(['Champion', 'Manage Server']);
});

test('the keyboard’s focus follows its button through redraws that move, remove or disable it', async () => {
  const disabled = row('Rock');
  disabled.components[0].disabled = true;
  const boards = [
    [row('Verify'), row('Rock')],
    [row('Pause')],
    [row('Verify'), row('Rock')],
    [row('Verify'), disabled],
  ];
  const { url } = await serve(
    (got) =>
      got.isButton()
        ? got.update({ content: `${boards.length} left`, components: boards.shift() })
        : got.reply({ content: 'Play?', components: [row('Rock')] }),
    { pageFolder },
  );
  const { left, right } = await visit(url);
  await left.send('/hello');
  await left.button('Rock').focus();
  const focused = [];
  for (const remaining of [4, 3, 2, 1]) {
    // A real click in the other view would take the focus with it.
    await right.messages.getByRole('button').first().dispatchEvent('click');
    for (const view of [left, right]) await view.sees(`${remaining} left`);
    focused.push(
      await left.root.evaluate(() => {
        const { tagName, textContent } = document.activeElement;
        return tagName === 'BUTTON' ? textContent : tagName;
      }),
    );
  }
  expect(focused).toEqual(['Rock', 'ARTICLE', 'Rock', 'ARTICLE']);
});
