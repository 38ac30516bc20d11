import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { everythingStored, restart } from './setup.js';

const LUNCH = { stake: 'buys lunch', points: 1 };

test.each(['challenge', 'open'])(
  '%s shows a stake from the start, and it falls on the loser',
  async (name) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const board = await ann.run(name, { ...LUNCH, ...(name === 'challenge' && { opponent: ben.user }) });
    expect(board.text).toMatch(/Unrated.*Stake: buys lunch/s);
    await restart(world);
    await ben.press(board, 'Accept');
    expect(board.text).toContain('Stake: buys lunch');

    await winRound(board, ben, ann);
    expect(board.text).toContain(`The stake falls on ${ann.mention}: **buys lunch**`);
    expect(board.text).not.toContain('→');
    expect(world.events).toMatchObject([['result', { winnerId: ben.id, rated: false }]]);
    expect(await ben.record()).toBe('1 win, 0 losses');
  },
);

test('duels with a stake move no rating, and use up none of the day’s rated matches', async () => {
  const { ann, ben } = await startWorld();
  for (let duel = 0; duel < 5; duel++) await winRound(await startDuel(ann, ben, LUNCH), ann, ben);
  expect((await beat(ann, ben)).text).toContain('(+162)');
});

test('a stake falls on whoever forfeits, and on nobody if no round was played', async () => {
  const { ann, ben } = await startWorld();
  const unplayed = await startDuel(ann, ben, LUNCH);
  await ann.run('forfeit');
  expect(unplayed.text).toContain('forfeited');
  expect(unplayed.text).not.toContain('falls on');

  const board = await startDuel(ann, ben, { ...LUNCH, points: 2 });
  await winRound(board, ann, ben);
  await ann.run('forfeit');
  expect(board.text).toContain(`falls on ${ann.mention}`);
});

test('Rematch keeps the stake, days later', async () => {
  const { ann, ben, wait } = await startWorld();
  const board = await startDuel(ann, ben, LUNCH);
  await winRound(board, ann, ben);
  await wait(7 * DAY);
  expect((await ben.press(board, 'Rematch')).text).toMatch(/Unrated.*Stake: buys lunch/s);
});

test('challenging back does not accept a stake unawares', async () => {
  const { ann, ben } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user, ...LUNCH });
  expect((await ben.run('challenge', { opponent: ann.user })).private).toBe(true);
  expect(board.buttons).toContain('Accept');
});

test.each([
  ['@everyone <@1> <#2> <t:3>', '@·everyone \\<@·1\\> \\<\\#2\\> \\<t:3\\>'],
  ['[a](https://example.com) discord.gg/b', '\\[a\\](https:·//example.com) discord.·gg/b'],
  ['**a** ||b|| `c` ~~d~~ \\', '\\*\\*a\\*\\* \\|\\|b\\|\\| \\`c\\` \\~\\~d\\~\\~ \\\\'],
  ['a\n# b\r\n> c\u202e', 'a \\# b \\> c'],
  ['{{player}} $t(buttons.claim) $&', '{{player}} $t(buttons.claim) $&'],
  ['*'.repeat(80), '\\*'.repeat(80)],
])('the stake %j stays plain text on one line', async (stake, escaped) => {
  const shown = escaped.replaceAll('·', '\u200b');
  const { ann, ben } = await startWorld();
  const duel = await ann.run('challenge', { opponent: ben.user, points: 1, stake });
  expect(duel.text).toContain(`Stake: ${shown}\n`);
  expect(duel.pinged).toEqual([ben.id]);
  await ben.press(duel, 'Accept');
  await winRound(duel, ann, ben);
  expect(duel.text).toContain(`falls on ${ben.mention}: **${shown}**`);

  const group = await ann.run('group', { stake });
  expect(group.text).toContain(`Stake: ${shown}\n`);
  expect(group.pinged).toEqual([]);
});

test('a stake with nothing to see is none, and Discord takes none of 81 characters', async () => {
  const { ann, sandbox, channel } = await startWorld();
  expect((await ann.run('open', { stake: '\u200b \u202e' })).text).not.toMatch(/stake/i);
  expect(() => sandbox.command(ann.user, channel, 'rps group', { stake: 'a'.repeat(81) })).toThrow(/80/);
});

test('forget erases the stakes that the user wrote', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await winRound(await startDuel(ann, ben, LUNCH), ann, ben);
  await ann.run('group', { stake: 'buys lunch' });
  expect(await everythingStored(world)).toContain('buys lunch');
  await ann.press(await ann.run('forget'), 'Confirm');
  expect(await everythingStored(world)).not.toContain('buys lunch');
});
