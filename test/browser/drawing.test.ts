import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Flag } from '../../src/sandbox/constants.js';
import { serve } from '../demo/setup.js';
import { button, row, text } from '../sandbox/setup.js';
import { pageFolder, useBrowser } from './setup.js';

const visit = useBrowser();

/** Opens the page on a bot that answers `/hello` with these components, and nothing else at all. */
async function show(components, { files = [], viewport = undefined, ...options } = {}) {
  const answer = (got) =>
    got.commandName === 'hello' && got.reply({ flags: Flag.componentsV2, components, files });
  const { url } = await serve(answer, { pageFolder, ...options });
  const views = await visit(url, viewport && { viewport });
  await views.left.send('/hello');
  const body = views.left.messages.locator('.body');
  await body.waitFor();
  return { ...views, texts: (selector) => body.locator(selector).allTextContents(), body };
}

test('markdown is drawn, and markup in it stays text', async () => {
  const source = [
    '## Big **news**',
    '-# Small print',
    '3. three',
    '9. four',
    '- *one* ~~two~~ `<b>`',
    '[docs](https://example.com/a) [trap](javascript:alert(1)) <img src=x>',
    '</poll open:123456789012345678>',
  ];
  const { left, body, texts } = await show([text(source.join('\n'))]);

  expect(await texts('h4')).toEqual(['Big news']);
  expect(await texts('small')).toEqual(['Small print']);
  expect(await texts('ol[start="3"] li')).toEqual(['three', 'four']);
  expect(await texts('ul :is(em, s, code)')).toEqual(['one', 'two', '<b>']);
  expect(await texts('a')).toEqual(['docs']);
  expect(await body.textContent()).toContain('trap <img src=x>');
  await left.button('/poll open').click();
  expect(await left.box.inputValue()).toBe('/poll open ');
});

test("a countdown runs, in the reader's language", async () => {
  const { left, texts } = await show([text(`<t:${Math.round(Date.now() / 1000) + 50}:R>`)]);
  const [first] = await texts('time');

  expect(first).toMatch(/^in \d+ seconds$/);
  await expect.poll(() => texts('time'), { timeout: 10_000 }).not.toEqual([first]);
  await left.root.getByLabel('Language of Ann').selectOption('Deutsch');
  await left.sees(/in \d+ Sekunden/);
});

test('an attached picture loads', async () => {
  const files = [{ name: 'a.png', attachment: await createCanvas(40, 30).encode('png') }];
  const picture = { media: { url: 'attachment://a.png' }, description: 'A blank' };
  const section = { type: 9, components: [text('Beside')], accessory: button('go') };
  const components = [section, { type: 14 }, { type: 12, items: [picture] }];
  const { body } = await show([{ type: 17, components }], { files });

  const widths = () =>
    body.getByAltText('A blank').evaluateAll((all) => all.map((image) => image.naturalWidth));
  await expect.poll(widths, { timeout: 10_000 }).toEqual([40]);
});

test('an unanswered press or command shows as failed, to its sender alone', async () => {
  const { left, right } = await show([row('go')], { answerWithinMs: 1500 });
  await left.send('/purge');
  await left.press('go');
  await left.sees('This interaction failed.');
  await left.root.getByText('The bot did not respond.').waitFor();

  expect(await right.root.textContent()).not.toMatch(/failed|did not respond/);
});

test('what a player types stays text', async () => {
  const { page, right, left } = await show([text('Hello')]);
  await right.addPlayer('<img src=x>');
  await right.send('<script>document.title = 1</script> **so**');
  await left.sees('<script>document.title = 1</script> **so**');
  await left.sees('<img src=x>');

  expect(await page.locator('main :is(img, script)').count()).toBe(0);
});

test('escaped text is shown as it was typed', async () => {
  const typed = [
    '**a** _b_ ~~c~~ ||d|| `e` \\',
    '# big',
    '-# small',
    '- item',
    '1. first',
    '> quote',
    '```code```',
    '[a](https://example.com/a_b)',
    '<@123456789012345678> <@&123456789012345678> <#123456789012345678> @everyone <t:1:R> :smile:',
  ].join('\n');
  const { body, texts } = await show([text(typed.replace(/[^\w\s]|_/g, '\\$&'))]);

  expect(await body.textContent()).toBe(typed);
  expect(await texts('.markdown > div *')).toEqual([]);
});

test('a masked link may have markup, brackets round its address, and text around it', async () => {
  const { body, texts } = await show([
    text('-# See [**the** rules](<https://example.com/a_b?c=1&d=2>), then play.'),
  ]);

  expect(await texts('small')).toEqual(['See the rules, then play.']);
  expect(await body.getByRole('link', { name: 'the rules' }).getAttribute('href')).toBe(
    'https://example.com/a_b?c=1&d=2',
  );
});

test.each([320, 390])('at %i px nothing is cut off or scrolls sideways', async (width) => {
  const buttons = row('Schere', 'Stein', 'Papier', 'Eidechse', 'Spock');
  const long = text(
    `## ${'W'.repeat(32)}\n\`${'f'.repeat(64)}\` [${'m'.repeat(60)}](https://discord.com/channels/1/2/3)`,
  );
  const { page, left } = await show([{ type: 17, components: [long, buttons] }], {
    viewport: { width, height: 640 },
  });
  await left.addPlayer('W'.repeat(32));
  await left.send('/hello');
  await left.sees(/W{32} used/);
  await left.switchTo('Ann');
  await left.root.getByRole('button', { name: 'Add a player' }).click();

  const outside = await page
    .locator('body *:visible:not(.players *)')
    .evaluateAll((all) =>
      all
        .filter((one) => one.getBoundingClientRect().right > innerWidth)
        .map((one) => one.outerHTML.slice(0, 80)),
    );
  expect(outside).toEqual([]);
});
