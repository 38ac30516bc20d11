// What Discord's own moderation does to the bot's messages.
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '../../../src/base/time.js';
import { textOf } from '../../../src/sandbox/message.js';
import { crowd } from '../../commands/setup.js';
import { prepareRole, winTitle } from '../../commands/titles.js';
import { startDuel, startWorld, winRound } from '../../support/world.js';

const NEEDS_OTHERS = ['open', 'tournament', 'group', 'arena'];

test.each(NEEDS_OTHERS)(
  '/rps %s says so if Discord makes it private, and leaves nothing open',
  async (name) => {
    const { ann, channel, wait, logs } = await startWorld();
    channel.forcesPrivate = true;
    expect(await ann.run(name)).toMatchObject({
      private: true,
      buttons: [],
      text: expect.stringContaining('only to you'),
    });
    channel.forcesPrivate = false;
    await wait(SECOND);
    expect((await ann.run(name)).private).toBe(false);
    expect(logs).toEqual([]);
  },
);

test('a match against the computer that Discord makes private is played there', async () => {
  const { ann, channel } = await startWorld();
  channel.forcesPrivate = true;
  const board = await ann.run('start', { points: 1 });
  await ann.press(board, 'Paper');
  expect(board).toMatchObject({ private: true, text: expect.stringContaining('You won!') });
});

test('a board that Discord makes private shows the round to its owner alone, and replaces nothing', async () => {
  const { ann, ben, sandbox, channel, skip, wait } = await startWorld();
  const board = await startDuel(ann, ben);
  await ben.press(board, 'Rock');
  sandbox.fault({ on: 'edit', status: 403, code: 50013, times: Infinity });
  for (const move of ['paper', 'rock']) {
    skip(SECOND);
    await ann.run('throw', { move });
  }
  channel.forcesPrivate = true;
  await ann.run('board');
  await wait(6 * MINUTE);
  expect(await ben.record()).toBe('0 wins, 0 losses');
  await ben.press(board, 'Rock');
  expect(board.score).toBe('(1-0)');
});

test.each([
  ['open', { stake: 'pizza' }],
  ['group', { stake: 'pizza' }],
  ['arena', { name: 'pizza' }],
])('/rps %s that AutoMod refuses says why, and blocks nothing', async (name, terms) => {
  const { ann, channel, logs } = await startWorld();
  channel.autoMod = { words: ['pizza'] };
  expect(await ann.run(name, terms)).toMatchObject({
    private: true,
    text: expect.stringContaining('AutoMod'),
  });
  expect((await ann.run(name)).private).toBe(false);
  expect(logs).toEqual([]);
});

test.each([
  [undefined, 120],
  [5, 0],
])(
  'with a limit of %s mentions, a round of 120 pings %i, and its board is posted',
  async (mentions, pinged) => {
    const world = await startWorld({ sandbox: { answerWithinMs: MINUTE } });
    world.channel.autoMod = { mentions };
    const players = crowd(world, 120);
    const board = await world.ann.run('group');
    const { snapshot } = board;
    await Promise.all(players.map((player) => player.press(snapshot, 'Rock')));
    await world.ann.press(board, 'Reveal');

    expect(players.filter((player) => player.pings().length === 1)).toHaveLength(pinged);
    expect(world.latest()).toMatchObject({
      buttons: ['Rock', 'Paper', 'Scissors'],
      text: expect.stringContaining('Round 2'),
    });
    expect(board.text).toContain(world.latest().id);
  },
);

test('a slow duel’s ping that AutoMod refuses for a name is sent without it', async () => {
  const { ann, ben, channel, wait } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user, pace: 'slow' });
  channel.autoMod = { words: ['Ben'] };
  await wait(HOUR);
  await ben.press(board, 'Rock');
  expect(ann.pings()).toEqual([expect.stringContaining('it is your move')]);
});

test('a hundred sign-ups are all answered, and pings past the channel’s limit wait their turn', async () => {
  const world = await startWorld({ sandbox: { answerWithinMs: MINUTE } });
  const { channel, mod, ann, wait } = world;
  channel.botPermissions = 0n;
  await mod.run('arena', { 'starts-in': 60 });
  const { snapshot } = world.latest();
  await wait(20 * MINUTE);
  const players = crowd(world, 100);
  const answers = await Promise.all(players.map((player) => player.press(snapshot, 'Join')));
  expect(answers.filter(({ text }) => text.includes('You are signed up'))).toHaveLength(100);

  await wait(HOUR);
  channel.followUpsPerMinute = 1;
  await ann.press(snapshot, 'Join');
  const pinged = () => players.filter((player) => player.pings().length === 1).length;
  expect(pinged()).toBe(50);
  await wait(MINUTE + SECOND);
  expect(pinged()).toBe(100);
});

test.each([
  ['live', HOUR, true],
  ['live', -HOUR, false],
  ['slow', DAY, false],
  ['slow', WEEK + DAY, true],
])('a %s challenge to someone timed out for %i ms is refused: %s', async (pace, left, isRefused) => {
  const { ann, addPerson, now } = await startWorld();
  const tim = addPerson('Tim', { timedOutUntil: now() + left });
  const answer = await ann.run('challenge', { opponent: tim.user, pace });
  expect([answer.private, answer.text.includes('timed out')]).toEqual([isRefused, isRefused]);
});

test('a press in an archived thread, whose board cannot be edited, is answered with a private board', async () => {
  const { ann, ben, sandbox } = await startWorld();
  const thread = sandbox.addPlace({ kind: 'thread' });
  const board = await startDuel(ann, ben, {}, thread);
  thread.archived = true;
  expect(await ann.press(board, 'Rock')).toMatchObject({
    private: true,
    text: expect.stringContaining('You chose rock'),
  });
});

test('a private thread plays by tokens alone, and an arena’s host is told so', async () => {
  const { ann, ben, mod, sandbox } = await startWorld();
  const thread = sandbox.addPlace({ kind: 'private-thread', recipients: [ann.user, ben.user, mod.user] });
  const board = await startDuel(ann, ben, { points: 1 }, thread);
  await winRound(board, ann, ben);
  expect(textOf(board.snapshot)).toContain('wins the match');
  expect((await mod.run('arena', { 'starts-in': 60 }, thread)).text).toContain(
    'may not post in this channel by itself',
  );
});

test('a change of the champion role gives a reason for the audit log', async () => {
  const world = await startWorld();
  const { ann, ben, cat, sandbox } = world;
  await prepareRole(world).setRole();
  await winTitle(world, ann, [ben, cat]);
  await winTitle(world, ben, [ann, cat]);
  const reasons = sandbox.requests.filter(({ kind }) => kind === 'role').map(({ reason }) => reason);
  expect(reasons).toEqual([/^Newest/, /^No longer/, /^Newest/].map((words) => expect.stringMatching(words)));
});
