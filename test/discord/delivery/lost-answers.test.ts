import { expect, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { beat, gate, startDuel, startWorld, winRound } from '../../support/world.js';

/** Makes the next interaction's answer come too late, which kills its token. */
async function loseAnswer({ sandbox, idle }, send) {
  const lost = new Promise((resolve) => sandbox.events.once('request', resolve));
  sandbox.fault({ on: 'callback', status: 404, code: 10062 });
  send();
  await lost;
  await idle();
}

test('a slow private answer does not let an older state land last on the board', async () => {
  const { ann, ben, sandbox, channel, answerTo } = await startWorld();
  const board = await startDuel(ann, ben, { points: 1 });
  const { open, opened } = gate();
  const anns = sandbox.command(ann.user, channel, 'rps throw', { move: 'paper' });
  sandbox.fault({ on: ({ path }) => path.includes(anns.token), until: opened });
  await vi.waitFor(() => expect(board.text).toContain(`Waiting for ${ben.mention}\n`));
  await sandbox.press(ben.user, board.snapshot, 'Rock').answer;
  open();
  await answerTo(anns);
  expect(board).toMatchObject({ score: '(1-0)', buttons: ['Rematch'] });
});

test('a press whose answer is lost leaves the earlier token in charge', async () => {
  const world = await startWorld();
  const { ann, ben, sandbox, wait } = world;
  const board = await startDuel(ann, ben);
  await loseAnswer(world, () => sandbox.press(ann.user, board.snapshot, 'Rock'));
  expect(board.text).toContain(`Waiting for ${ben.mention}\n`);

  await wait(200 * SECOND);
  expect(ben.pings().at(-1)).toContain('it is your move');
  await wait(100 * SECOND);
  expect(board.text).toContain('ran out of time');
  expect(sandbox.requests.filter(({ status }) => status >= 400)).toHaveLength(1);
});

test("a tournament's stage is posted and pinged even if the answer to Start is lost", async () => {
  const world = await startWorld();
  const { ann, ben, cat, sandbox } = world;
  const lobby = await ann.run('tournament');
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  await loseAnswer(world, () => sandbox.press(ann.user, lobby.snapshot, 'Start'));
  expect(world.latest().pinged).toHaveLength(3);
});

test('a challenge that was never shown is taken back, so trying again pings', async () => {
  const world = await startWorld();
  const { ann, ben, sandbox, channel } = world;
  await loseAnswer(world, () => sandbox.command(ann.user, channel, 'rps challenge', { opponent: ben.user }));
  expect((await ann.run('challenge', { opponent: ben.user })).pinged).toEqual([ben.id]);
});

test('a repost brings a fresh token for the reminder', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await ann.press(await startDuel(ann, ben), 'Rock');
  await world.stopBot();
  world.skip(20 * MINUTE);
  await world.startBot();
  const board = await ann.run('board');
  await world.wait(201 * SECOND);
  expect(ben.pings().at(-1)).toContain(board.id);
});

test('a press on a board that is long out of date is told that it did not count', async () => {
  const { ann, ben, skip } = await startWorld();
  const board = await startDuel(ann, ben);
  const frozen = board.snapshot;
  await winRound(board, ann, ben);
  skip(MINUTE);
  expect(await ann.press(frozen, 'Rock')).toMatchObject({
    private: true,
    text: expect.stringContaining('did not count'),
  });
});

test('a double click on a private winning move shows the win alone', async () => {
  const { ann } = await startWorld();
  await ann.run('start', { points: 1 });
  const copy = await ann.run('throw', { move: 'rock' });
  await Promise.all([ann.press(copy, 'Scissors'), ann.press(copy, 'Scissors')]);
  expect(copy.text).toContain('You won!');
  expect(copy.text).not.toContain('did not count');
});

test("staggered bouts share reminders, within a user install's five follow-ups", async () => {
  const { addPerson, sandbox, latest, wait, logs } = await startWorld();
  const place = sandbox.addPlace({ userInstalled: true });
  const players = Array.from({ length: 16 }, (_, seed) => addPerson(`Player ${seed}`));
  const lobby = await players[0].run('tournament', {}, place);
  for (const player of players.slice(1)) await player.press(lobby, 'Join');
  await players[0].press(lobby, 'Start');
  const board = latest(place);
  for (let seed = 0; seed < 8; seed++) {
    await winRound(board, players[seed], players[15 - seed]);
    await wait(3 * SECOND);
  }

  for (let step = 0; step < 20; step++) await wait(3 * SECOND);
  for (const player of players) expect(player.pings().join()).toContain('it is your move');
  // The next stage pings its eight players, and the eight who are out on time.
  expect(latest(place).pinged).toHaveLength(16);
  expect(logs).toEqual([]);
});

test("a season's final standings are posted even if the private answer fails", async () => {
  const { ann, ben, mod, sandbox, latest } = await startWorld();
  await beat(ann, ben);
  const question = await mod.admin('reset');
  sandbox.fault({ on: 'callback', status: 500, times: 4 });
  await mod.press(question, 'Confirm');
  expect(latest().text).toContain('Season 1 is over');
});
