import { expect, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { outboxes } from '../../../src/referee/documents/outbox.js';
import { StoreError } from '../../../src/store/errors.js';
import { START_AND_WIN, startArena, TO_THE_END, takeRound } from '../../commands/arena-setup.js';
import { everythingStored } from '../../commands/setup.js';
import { startDuel, startWorld } from '../../support/world.js';
import { PATIENCE } from '../gateway/setup.js';

/** A world whose bot can be made to die after so many more commits to an outbox: it commits nothing after that. */
async function mortalWorld() {
  let commitsLeft = Infinity;
  const wrapBackend = (backend) => ({
    ...backend,
    async commit(commit) {
      if (commitsLeft === 0) throw new StoreError('The process is dead.');
      if ([...commit.writes.keys()].some((key) => key.includes(outboxes.name))) commitsLeft--;
      return backend.commit(commit);
    },
  });
  const world = await startWorld({ wrapBackend });
  return {
    ...world,
    dieAfter(commits: number) {
      commitsLeft = commits;
    },
    async comeBack() {
      await world.stopBot();
      commitsLeft = Infinity;
      await world.startBot();
    },
  };
}

test("an arena's result is announced once, though the bot dies straight after the commit that ended it", async () => {
  const world = await mortalWorld();
  const [ann, ben] = (await startArena(world, [world.ann, world.ben])).players;
  await takeRound(ann, ben);
  world.dieAfter(1);
  await world.wait(TO_THE_END);
  expect(ann.pings()).toHaveLength(1);

  await world.comeBack();
  await world.wait(MINUTE);
  expect(ann.pings()).toEqual(START_AND_WIN);
  expect(await everythingStored(world)).not.toContain(outboxes.name);
});

test('a ping that a dead bot had claimed, and never sent, is sent by the next', async () => {
  const world = await mortalWorld();
  const { ann, ben, cat, sandbox } = world;
  const lobby = await ann.run('tournament');
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  world.dieAfter(2);
  sandbox.fault({ on: 'follow-up', status: 400 });
  await ann.press(lobby, 'Start');

  await world.comeBack();
  await world.wait(SECOND);
  expect(ben.pings()).toEqual([]);
  await world.wait(15 * SECOND);
  expect(ben.pings()).toEqual([expect.stringContaining('A new stage')]);
});

test.each([
  ['is tried again', false, 1],
  ['is dropped once its player has moved', true, 0],
])('a reminder that Discord refused %s', async (_, moves, reminders) => {
  const world = await startWorld();
  const { ann, ben, sandbox, wait } = world;
  const board = await startDuel(ann, ben);
  await ann.press(board, 'Rock');
  sandbox.fault({ on: 'follow-up', status: 400 });
  await wait(201 * SECOND);
  if (moves) await ben.press(board, 'Rock');
  await wait(MINUTE);

  expect(ben.pings().filter((ping) => ping.includes('it is your move'))).toHaveLength(reminders);
  expect(await everythingStored(world)).not.toContain(outboxes.name);
});

test('a ping that is waiting does not reach someone who has been erased since', async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod, sandbox } = world;
  const lobby = await ann.run('tournament', { 'turn-seconds': 600 });
  for (const player of [ben, cat, mod]) await player.press(lobby, 'Join');
  const lift = sandbox.fault({ on: 'follow-up', status: 400, times: Infinity });
  await ann.press(lobby, 'Start');
  await cat.press(await cat.run('forget'), 'Confirm');
  expect(await everythingStored(world)).not.toContain(cat.id);

  lift();
  await world.wait(2 * MINUTE);
  expect([ben.pings().length, cat.pings().length]).toEqual([1, 0]);
});

test('a message that Discord keeps refusing is not tried at every press', async () => {
  const world = await startWorld();
  world.sandbox.fault({ on: ['follow-up', 'channel'], status: 400, times: Infinity });
  const [ann, ben] = (await startArena(world, [world.ann, world.ben], { points: 9 })).players;
  for (let round = 0; round < 5; round++) await takeRound(ann, ben);
  expect(world.sandbox.requests.filter(({ kind }) => kind === 'follow-up')).toHaveLength(2);
});

test('a start that was taken back, because nobody could be told, is announced once', async () => {
  const world = await startWorld();
  const board = await world.mod.run('arena', { 'starts-in': 60 });
  await world.ann.press(board, 'Join');
  world.channel.botPermissions = 0n;
  for (const time of [60 * MINUTE, 6 * SECOND]) await world.wait(time);
  await world.ben.press(board, 'Join');
  expect(world.ann.pings()).toHaveLength(1);
});

test('a board that is replaced while its own answer is on the way still becomes a link', async () => {
  const { ann, ben, cat, sandbox, latest } = await startWorld();
  const lobby = await ann.run('tournament');
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  sandbox.fault({
    on: 'callback',
    until: vi.waitUntil(() => latest().id !== lobby.id && latest().buttons.length > 0, PATIENCE),
  });
  await ann.press(lobby, 'Start');
  expect(lobby).toMatchObject({ buttons: [], text: expect.stringContaining(latest().id) });
});
