// `/rps forfeit`, `/rps throw` and `/rps board` name no game, and a player can have two in a channel.
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { CLOCKS } from '../../src/referee/documents/indexes.js';
import { playerId, players } from '../../src/referee/documents/player.js';
import { buttonsOf } from '../../src/sandbox/message.js';
import { plainWrites } from '../../src/store/backend.js';
import { keyOf } from '../../src/store/documents.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { restart } from './setup.js';

test('a forfeit just after a duel has ended asks before it gives up the match against the computer', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const solo = await ann.run('start', { points: 3 });
  await ann.press(solo, 'Paper');
  await beat(ben, ann);
  await restart(world);

  const question = await ann.run('forfeit');
  expect(question).toMatchObject({
    private: true,
    buttons: ['Forfeit', 'Cancel'],
    text: expect.stringMatching(/this game.*\n👉 Ann vs the computer \(1-0\)/),
  });
  await ann.press(question, 'Cancel');
  expect(solo.buttons).toContain('Rock');

  await ann.press(await ann.run('forfeit'), 'Forfeit');
  expect(solo.text).toContain('forfeited');
  expect(await ann.record()).toBe('0 wins, 2 losses');
});

test('a forfeit gives up a running duel at once, and the only game once the duel is long over', async () => {
  const { ann, ben, wait } = await startWorld();
  const solo = await ann.run('start', { points: 3 });
  const duel = await startDuel(ann, ben);
  await ann.run('forfeit');
  expect([duel.buttons, solo.buttons[0]]).toEqual([['Rematch'], 'Rock']);

  await wait(15 * MINUTE);
  expect((await ann.run('forfeit')).text).toMatch(/You gave up the match[\s\S]*Testing mode/);
});

test('with a challenge and a match against the computer, a forfeit asks which', async () => {
  const { ann, ben } = await startWorld();
  const solo = await ann.run('start', { points: 3 });
  const challenge = await ann.run('challenge', { opponent: ben.user });

  const question = await ann.run('forfeit');
  expect(question.text).toMatch(/^Which game.*\n⏳ Ann challenges .*\n👉 Ann vs the computer/);
  await ann.press(question, buttonsOf(question.snapshot)[0].custom_id);

  expect(challenge.text).toContain('withdrew');
  expect(solo.buttons).toContain('Rock');
});

test.each(['open', 'tournament'])(
  'an unanswered /rps %s does not block typed moves against the computer',
  async (name) => {
    const { ann } = await startWorld();
    const solo = await ann.run('start', { points: 3 });
    await ann.run(name);
    await ann.run('throw', { move: 'paper' });
    expect(solo.score).toBe('(1-0)');
  },
);

test('/rps board finds a challenge that waits for you in this channel, also after a restart', async () => {
  const world = await startWorld();
  const { ann, ben, cat, sandbox } = world;
  const first = await ann.run('challenge', { opponent: ben.user });
  await restart(world);
  expect((await cat.run('board')).text).toContain('no match in this channel');
  expect((await ben.run('board', {}, sandbox.addPlace())).text).toMatch(/other channels\n👉 Ann challenges/);

  const found = await ben.run('board');
  await ben.press(found, 'Accept');

  expect(found).toMatchObject({ private: false, buttons: ['Rock', 'Paper', 'Scissors'] });
  expect(first).toMatchObject({ buttons: [], text: expect.stringContaining(found.id) });
});

test('a typed move asks before it takes on someone’s stake, and says what that is', async () => {
  const { ann, ben } = await startWorld();
  const board = await ann.run('challenge', {
    opponent: ben.user,
    pace: 'slow',
    points: 1,
    stake: 'buys lunch',
  });
  await ann.press(board, 'Paper');

  const question = await ben.run('throw', { move: 'rock' });
  expect(question.text).toMatch(/in this game[\s\S]*Stake: buys lunch/);
  expect(board.buttons).toContain('Decline');

  await ben.press(question, '🪨 Rock');
  expect(board.text).toContain(`The stake falls on ${ben.mention}`);
});

test('a typed move goes to a group that the player is still in, before a match against the computer', async () => {
  const { ann, ben, cat } = await startWorld();
  const solo = await ben.run('start', { points: 1 });
  const group = await ann.run('group');
  for (const player of [ann, ben]) await player.press(group, 'Paper');
  await cat.press(group, 'Rock');
  await ann.press(group, 'Reveal');

  expect((await ben.run('throw', { move: 'paper' })).text).toContain('Your throw is in');
  expect(solo.score).toBe('(0-0)');
  // Cat is out, and must not take the buttons from under the others.
  expect((await cat.run('board')).private).toBe(true);
});

test('a command typed just after an arena match does not reach a match against the computer', async () => {
  const { ann, ben, wait } = await startWorld();
  const solo = await ann.run('start', { points: 1 });
  const arena = await ann.run('arena', { 'starts-in': 0, points: 1 });
  const [anns, bens] = [await ann.press(arena, 'Join'), await ben.press(arena, 'Join')];
  await wait(3000);
  await ann.press(anns, 'Paper');
  await ben.press(bens, 'Rock');

  await ann.run('throw', { move: 'paper' });
  await ann.run('forfeit');

  expect(solo).toMatchObject({ score: '(0-0)', buttons: ['Rock', 'Paper', 'Scissors', 'Verify'] });
});

test('a booked arena does not hide a player’s games in other channels', async () => {
  const { ann, ben, cat, sandbox } = await startWorld();
  await ann.run('challenge', { opponent: ben.user, pace: 'slow' }, sandbox.addPlace());
  await cat.run('arena', { 'starts-in': 60 });
  expect((await ben.run('board')).text).toContain('Your games in other channels');
});

/** Ann and Ben have a slow duel at 1-0. */
async function withSlowDuel() {
  const world = await startWorld();
  const slow = await world.ann.run('challenge', { opponent: world.ben.user, pace: 'slow' });
  await winRound(slow, world.ann, world.ben);
  return { ...world, slow };
}

test.each([
  ['a live duel has just ended', ({ ann, cat }) => beat(cat, ann)],
  [
    'a live duel has just ended, and then one in another channel',
    async ({ ann, cat, sandbox }) => {
      await beat(cat, ann);
      await beat(cat, ann, sandbox.addPlace());
    },
  ],
  ['a live challenge waits', ({ ann, cat }) => cat.run('challenge', { opponent: ann.user })],
  [
    'a group has just ended',
    async ({ ann, cat }) => {
      const group = await cat.run('group');
      await winRound(group, cat, ann);
      await cat.press(group, 'Reveal');
    },
  ],
])('a typed move asks before it goes to a slow duel when %s', async (_, happen) => {
  const world = await withSlowDuel();
  await happen(world);
  const question = await world.ann.run('throw', { move: 'rock' });
  expect(question.text).toContain('👉 Ann vs Ben (1-0)');
  expect(world.slow.text).toContain(`Waiting for ${world.ann.mention} and`);
  await world.ann.press(question, '🪨 Rock');
  expect(world.slow.text).toContain(`Waiting for ${world.ben.mention}\n`);
});

test.each([
  [
    'a group',
    async ({ ann, cat }) => {
      const group = await cat.run('group');
      await winRound(group, cat, ann);
      await cat.press(group, 'Reveal');
    },
  ],
  ['a duel with no result', ({ ann, cat }) => startDuel(cat, ann).then(() => cat.run('forfeit'))],
])('someone with no record is asked too after %s, and is forgotten 15 minutes later', async (_, play) => {
  const world = await startWorld();
  const { ann, ben, store, channel } = world;
  const challenge = await ben.run('challenge', { opponent: ann.user, pace: 'slow' });
  await play(world);
  await restart(world);
  await world.wait(14 * MINUTE);
  expect((await ann.run('throw', { move: 'rock' })).buttons).toEqual(['🪨 Rock', 'Cancel']);
  expect(challenge.buttons).toContain('Decline');

  await world.wait(MINUTE);
  expect(await store.get(players, playerId(channel.guildId, ann.id))).toBeUndefined();
  expect((await ann.run('throw', { move: 'rock' })).buttons).toContain('Claim');
});

test('that alarm goes, and the player stays, if an earlier release has given them a title meanwhile', async () => {
  const { ann, backend, store, channel, wait } = await startWorld();
  await ann.press(await ann.run('open'), 'Withdraw');
  const id = playerId(channel.guildId, ann.id);
  const key = keyOf(players, id);
  const [text] = await backend.read([key]);
  await backend.commit(plainWrites([[key, text.replace('"titles":0', '"titles":1')]]));

  await wait(15 * MINUTE);
  const alarms = await store.range(CLOCKS, { limit: 100 });
  expect(alarms.filter(({ member }) => member.startsWith('player/'))).toEqual([]);
  expect(await store.get(players, id)).toMatchObject({ titles: 1 });
});

test('a forfeit asks about a lone slow duel, and offers a waiting challenge beside it', async () => {
  const { ann, ben, cat, slow } = await withSlowDuel();
  await ann.press(slow, 'Rock');
  expect((await ann.run('forfeit')).text).toMatch(/^Give up this game\?\n⏳ Ann vs Ben \(1-0\)/);

  const challenge = await cat.run('challenge', { opponent: ben.user });
  const question = await ben.run('forfeit');
  expect(question.text).toMatch(/👉 Cat challenges .*\n👉 Ann vs Ben/);
  await ben.press(question, buttonsOf(question.snapshot)[0].custom_id);
  expect([challenge.text, slow.buttons[0]]).toEqual([expect.stringContaining('declined'), 'Rock']);
});

test.each(['forfeit', 'open'])(
  'Withdraw under /rps %s gives up no duel that has begun since',
  async (command) => {
    const { ann, ben } = await startWorld();
    await ann.run('start', { points: 1 });
    const board = await ann.run('challenge', { opponent: ben.user });
    const question = await ann.run(command);
    await ben.press(board, 'Accept');
    await winRound(board, ann, ben);

    expect(await ann.press(question, 'Withdraw')).toMatchObject({ score: '(1-0)' });
    expect(board.buttons).toEqual(['Rock', 'Paper', 'Scissors']);
  },
);

test('Leave gives up no tournament that has begun since', async () => {
  const { ann, ben, cat } = await startWorld();
  const lobby = await ann.run('tournament');
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  const busy = await ben.run('open');
  await ann.press(lobby, 'Start');

  expect((await ben.press(busy, 'Leave')).text).toContain('⏳ Ben');
});

test('the choice of games to give up says what each button does', async () => {
  const { ann, ben, cat, mod } = await startWorld();
  await ben.run('challenge', { opponent: ann.user, pace: 'slow' });
  await ann.run('challenge', { opponent: cat.user, pace: 'slow' });
  await ann.press(await mod.run('tournament'), 'Join');
  await ann.run('start', { points: 1 });
  expect((await ann.run('forfeit')).buttons).toEqual(['Decline', 'Withdraw', 'Leave', 'Forfeit', 'Cancel']);
});
