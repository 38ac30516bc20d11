// Nobody loses a round that they were not shown.
import { expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { expectFullTurn, PATIENCE, TURN } from '../discord/gateway/setup.js';
import { gate, startDuel, startWorld, winRound } from '../support/world.js';

const REFUSED = { on: 'edit', status: 403, code: 50013, times: Infinity };
const LIMITED = { on: 'edit', status: 429, retryAfterSeconds: 3600, times: Infinity };

/** Ben has pressed, and Ann types the move that ends the round and her next. Only an edit can show him that. */
async function hideRoundFromBen({ ann, ben, sandbox }, board, fault) {
  await ben.press(board, 'Rock');
  const lift = sandbox.fault(fault);
  await ann.run('throw', { move: 'paper' });
  await ann.run('throw', { move: 'rock' });
  return lift;
}

test.each([
  ['its edits are refused', REFUSED, false],
  ['its edits are refused and the bot restarts', REFUSED, true],
])('a duel waits while %s, and then gives a full turn', async (_, fault, restarts) => {
  const world = await startWorld();
  const { ann, ben, wait } = world;
  const board = await startDuel(ann, ben);
  const lift = await hideRoundFromBen(world, board, fault);
  if (restarts) await world.stopBot().then(world.startBot);

  await wait(TURN + SECOND);
  expect(board.score).toBe('(0-0)');
  expect(await ben.record()).toBe('0 wins, 0 losses');
  lift();
  await wait(TURN);
  expect(board.score).toBe('(1-0)');
  await wait(TURN - 30 * SECOND);
  expect(await ben.record()).toBe('0 wins, 0 losses');
  await wait(30 * SECOND);
  expect(await ben.record()).toBe('0 wins, 1 loss');
});

test('a round that was shown before a restart still runs out after it', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const board = await startDuel(ann, ben);
  await winRound(board, ann, ben);
  await ann.press(board, 'Rock');
  await world.stopBot().then(world.startBot);
  await expectFullTurn(world, board);
});

test('an hour’s limit on edits costs nobody the match, and a press takes it up again', async () => {
  const world = await startWorld();
  const { ann, ben, wait } = world;
  const board = await startDuel(ann, ben);
  const lift = await hideRoundFromBen(world, board, LIMITED);
  for (let time = 0; time < HOUR; time += TURN) await wait(TURN);
  lift();

  expect(await ben.record()).toBe('0 wins, 0 losses');
  const again = await ben.run('board');
  await ben.press(again, 'Paper');
  expect(again.score).toBe('(1-1)');
});

test('a round that cannot be shown for a day ends the duel with no result, and frees both', async () => {
  const world = await startWorld();
  const { ann, ben, wait, events } = world;
  const board = await startDuel(ann, ben);
  const lift = await hideRoundFromBen(world, board, REFUSED);
  await wait(DAY + MINUTE);
  lift();

  await ben.press(board, 'Rock');
  expect(board.text).toContain('Discord did not show the round');
  expect(events).toEqual([]);
  for (const player of [ann, ben]) expect((await player.run('open')).private).toBe(false);
});

test('a player’s private board counts as showing them the round', async () => {
  const world = await startWorld();
  const { ann, ben, sandbox, wait } = world;
  await startDuel(ann, ben);
  sandbox.fault(REFUSED);
  await ann.run('throw', { move: 'paper' });
  await ben.run('throw', { move: 'rock' });
  world.skip(SECOND);
  await ann.run('throw', { move: 'rock' });
  await wait(TURN);
  expect(await ben.record()).toBe('0 wins, 1 loss');
});

test('a tournament puts nobody out in a round that they were not shown', async () => {
  const world = await startWorld();
  const { ann, ben, cat, wait, latest, events } = world;
  const lobby = await cat.run('tournament', { points: 3 });
  for (const player of [ann, ben]) await player.press(lobby, 'Join');
  await cat.press(lobby, 'Start');
  const board = latest();
  const lift = await hideRoundFromBen(world, board, REFUSED);

  for (let turn = 0; turn < 3; turn++) await wait(MINUTE);
  lift();
  await wait(MINUTE);
  expect(board.score).toBe('(1-0)');
  await wait(40 * SECOND);
  expect(events).toEqual([]);
  await wait(20 * SECOND);
  expect(events).toMatchObject([['result', { loserId: ben.id, ending: 'timeout' }]]);
});

test('a press does not wait for an edit that hangs, and the board is right after that lands', async () => {
  const { ann, ben, sandbox, channel, idle } = await startWorld();
  const board = await startDuel(ann, ben);
  const { open, opened } = gate();
  sandbox.fault({ on: 'edit', until: opened });
  await sandbox.command(ann.user, channel, 'rps throw', { move: 'paper' }).answer;
  await vi.waitUntil(() => sandbox.requests.some(({ kind }) => kind === 'edit'), PATIENCE);

  const press = sandbox.press(ben.user, board.snapshot, 'Rock');
  // discord.js gives up on the edit after 10 s, and the board must not have waited for that.
  await vi.waitUntil(() => board.score === '(1-0)', { timeout: 8 * SECOND }).finally(open);
  await idle();
  expect((await press.answer).failure).toBeUndefined();
  expect(board.score).toBe('(1-0)');
});

test('nobody runs out of time behind an edit that hangs', async () => {
  const { ann, ben, sandbox, channel, skip, wait, idle, events } = await startWorld();
  const board = await startDuel(ann, ben);
  await ben.press(board, 'Rock');
  const { open, opened } = gate();
  sandbox.fault({ on: 'edit', until: opened, times: Infinity });
  const type = (move) => sandbox.command(ann.user, channel, 'rps throw', { move }).answer;
  await type('paper');
  skip(SECOND);
  await type('rock');

  skip(TURN);
  // Any action checks the clock first.
  await type('rock');
  open();
  await idle();
  await wait(TURN - 30 * SECOND);
  expect(events).toEqual([]);
  await ben.press(board, 'Paper');
  expect(board.score).toBe('(1-1)');
});

test('a deleted board is edited once, and is posted anew for the player who cannot see the round', async () => {
  const world = await startWorld();
  const { ann, ben, sandbox, skip, wait, latest, logs } = world;
  const board = await startDuel(ann, ben);
  await ben.press(board, 'Rock');
  sandbox.deleteMessage(board.snapshot);
  for (const move of ['paper', 'rock']) {
    skip(SECOND);
    await ann.run('throw', { move });
  }

  await wait(TURN);
  expect(sandbox.requests.filter(({ status }) => status === 404)).toHaveLength(1);
  const posted = latest();
  expect(posted).toMatchObject({ pinged: [ben.id], score: '(1-0)' });
  await expectFullTurn(world, posted);
  expect(logs).toEqual([]);
});

test('an answer that Discord refuses as already given shows nobody the round', async () => {
  const world = await startWorld({ allowViolations: true });
  const { ann, ben, sandbox, answerTo, idle, wait } = world;
  const board = await ann.run('challenge', { opponent: ben.user });
  const accept = sandbox.press(ben.user, board.snapshot, 'Accept');
  await answerTo(accept);
  await hideRoundFromBen(world, board, REFUSED);
  accept.deliver();
  await vi.waitUntil(() => sandbox.violations.length > 0, PATIENCE);
  await idle();

  await wait(TURN);
  expect(board.score).toBe('(0-0)');
  expect(await ben.record()).toBe('0 wins, 0 losses');
});
