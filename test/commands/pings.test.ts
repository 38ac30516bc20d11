import { MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { crowd, restart, startTournament } from './setup.js';

const UNTIL_REMINDER = 210 * SECOND;

const remindersIn = ({ sandbox, channel }) =>
  sandbox
    .messages(sandbox.bot, channel)
    .map(({ content }) => content)
    .filter((content) => content.includes('it is your move'));

test("every ping is plain text that starts with its reason, since that is all a phone's notification shows", async () => {
  const world = await startWorld();
  const { ann, ben, cat, sandbox } = world;
  const again = await ann.press(await beat(ann, ben), 'Rematch');
  await ben.press(again, 'Accept');
  await ann.press(again, 'Rock');
  await world.wait(UNTIL_REMINDER);
  await ann.run('forfeit');
  const semis = await startTournament(world, [ann, ben, cat]);
  await world.wait(40 * SECOND);
  await winRound(semis, ben, cat);

  const pings = sandbox.pings(ben.user);
  expect(pings.map(({ content }) => content.replace(/<@\d+>/g, '@').split(/(?<=[.!])\s/)[0])).toEqual([
    '⚔️ @ challenges @!',
    '⚔️ @ challenges @!',
    '⏰ @, it is your move!',
    '**The match ends with no result.**\n@ forfeited.',
    '🏟️ A new stage of the tournament has begun.',
    '⏰ @ and @, it is your move!',
    '🏟️ A new stage of the tournament has begun.',
  ]);
  expect(pings.filter(({ flags }) => flags & MessageFlags.IsComponentsV2)).toEqual([]);
});

test.each(['Accept', 'Decline', 'a lapse'])(
  'a plain challenge becomes a board at %s, in one call besides any ping',
  async (end) => {
    const { ann, ben, sandbox, wait } = await startWorld();
    const board = await ann.run('challenge', { opponent: ben.user });
    const before = sandbox.requests.length;

    await (end === 'a lapse' ? wait(5 * MINUTE) : ben.press(board, end));

    expect(board.snapshot.content).toBe('');
    expect(board.snapshot.flags & MessageFlags.IsComponentsV2).not.toBe(0);
    expect(sandbox.requests).toHaveLength(before + (end === 'a lapse' ? 2 : 1));
  },
);

test('the challenger is told privately when a challenge did not ping', async () => {
  const { ann, ben, latest } = await startWorld();
  await ben.press(await ann.run('challenge', { opponent: ben.user }), 'Decline');

  const notice = await ann.run('challenge', { opponent: ben.user });

  expect(notice).toMatchObject({ private: true, text: expect.stringContaining('did not ping') });
  expect(latest()).toMatchObject({ pinged: [], buttons: ['Accept', 'Decline', 'Withdraw'] });
});

test.each(['without', 'with'])(
  'a reminder narrows with one move and goes with the other, %s a restart',
  async (interruption) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const board = await startDuel(ann, ben);
    await world.wait(UNTIL_REMINDER);
    expect(remindersIn(world)).toEqual([expect.stringContaining(`⏰ ${ann.mention} and ${ben.mention},`)]);
    if (interruption === 'with') await restart(world);

    await ann.run('throw', { move: 'rock' });
    expect(remindersIn(world)).toEqual([expect.stringMatching(`^⏰ ${ben.mention},.*/${board.id}\n`)]);

    await ben.press(board, 'Rock');
    expect(remindersIn(world)).toEqual([]);
    expect(ben.pings()).toHaveLength(2);
  },
);

test.each([
  ['a time-out', ({ wait }) => wait(2 * MINUTE)],
  ['a forfeit', ({ ann }) => ann.run('forfeit')],
  ['an erasure', async ({ ben }) => ben.press(await ben.run('forget'), 'Confirm')],
])('after %s the result is the last word, and not a reminder', async (_, end) => {
  const world = await startWorld();
  const board = await startDuel(world.ann, world.ben);
  await world.ann.press(board, 'Rock');
  await world.wait(UNTIL_REMINDER);
  expect(remindersIn(world)).toHaveLength(1);

  await end(world);

  expect(world.latest()).toMatchObject({ text: expect.stringContaining(board.id), buttons: ['Rematch'] });
  expect(remindersIn(world)).toEqual([]);
});

test("a bracket's reminder names only those who have yet to move, and goes when it is cancelled", async () => {
  const world = await startWorld();
  const [first, second, third, fourth] = crowd(world, 4);
  const board = await startTournament(world, [first, second, third, fourth], { points: 3 });
  await world.wait(40 * SECOND);

  await winRound(board, first, fourth);
  await second.press(board, 'Rock');
  expect(remindersIn(world)).toEqual([expect.stringContaining(`⏰ ${third.mention},`)]);

  await world.mod.press(await world.mod.press(board, 'Cancel tournament'), 'Confirm');
  expect(remindersIn(world)).toEqual([]);
});
