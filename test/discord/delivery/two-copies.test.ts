// Two programs on one token both get every interaction, as in a deploy that overlaps.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buttonsOf, textOf } from '../../../src/sandbox/message.js';
import { openBackend } from '../../../src/store/open.js';
import { createStore } from '../../../src/store/store.js';
import { gate, startWorld } from '../../support/world.js';
import { benToMove, launchBot, PATIENCE, TURN } from '../gateway/setup.js';

const DUELS = 12;
const WARNING = 'another copy of the bot';

/** In one process the first copy would always win, unless each commit takes a moment. */
const unevenly = (backend) => ({
  ...backend,
  commit: (commit) => sleep(Math.random() * 10).then(() => backend.commit(commit)),
});

async function startTwoCopies({
  secondUrl = undefined,
  latencyMs = undefined,
  wrapFirst = unevenly,
  wrapSecond = unevenly,
} = {}) {
  const sandbox = { latencyMs, answerWithinMs: PATIENCE.timeout };
  const world = await startWorld({ allowViolations: true, wrapBackend: wrapFirst, sandbox });
  const store = createStore(wrapSecond(await openBackend(secondUrl ?? world.databaseUrl)));
  onTestFinished(store.close);
  const second = launchBot({ ...world, store });
  const bot = await second.started;
  return { ...world, second, bot, bothIdle: () => Promise.all([world.idle(), bot.idle()]) };
}

test.each(['buttons', 'typing'])(
  'on one store, duels played by %s meet no refusal and no stale board',
  async (way) => {
    const world = await startTwoCopies({ latencyMs: () => 50 + Math.random() * 250 });
    const { sandbox, addPerson, bothIdle } = world;

    async function playDuel(_, number) {
      const [winner, loser] = [addPerson(`Winner ${number}`), addPerson(`Loser ${number}`)];
      const place = sandbox.addPlace();
      const challenge = sandbox.command(winner.user, place, 'rps challenge', {
        opponent: loser.user,
        points: 2,
      });
      await challenge.answer;
      const board = () => challenge.original();
      const shows = (words) => vi.waitFor(() => expect(textOf(board())).toContain(words), PATIENCE);
      const move = ({ user }, move) =>
        way === 'typing'
          ? sandbox.command(user, place, 'rps throw', { move })
          : sandbox.press(user, board(), move);

      await sandbox.press(loser.user, board(), 'Accept').answer;
      for (const round of ['Round 1', 'Round 2']) {
        await shows(round);
        await Promise.all([move(winner, 'Paper').answer, move(loser, 'Rock').answer]);
      }
      return { winner, loser, place };
    }
    const duels = await Promise.all(Array.from({ length: DUELS }, playDuel));
    await bothIdle();

    for (const { winner, loser, place } of duels) {
      const seen = [winner, loser].flatMap(({ user }) => sandbox.messages(user, place));
      expect(seen.filter((message) => buttonsOf(message).length === 0).map(textOf)).toEqual([]);
      const boards = seen.filter((message) => !message.private);
      expect(boards.map(textOf)).toEqual(
        Array(2).fill(expect.stringContaining(`${winner.mention} wins the match`)),
      );
      expect(loser.pings()).toHaveLength(1);
    }
    const records = await Promise.all(duels.map(({ winner }) => winner.record()));
    expect(records).toEqual(Array(DUELS).fill('1 win, 0 losses'));
  },
);

test('on one store, a slow edit does not leave an old round on top of the result', async () => {
  // The second copy commits Ben's move and never Ann's, so the two copies' edits cross.
  let delay = 300;
  const wrapSecond = (backend) => ({
    ...backend,
    read: (keys) => sleep(delay).then(() => backend.read(keys)),
  });
  const wrapFirst = (backend) => ({
    ...backend,
    read: (keys) => sleep(300 - delay).then(() => backend.read(keys)),
  });
  const { ann, ben, sandbox, channel, bothIdle } = await startTwoCopies({ wrapFirst, wrapSecond });
  const board = await ann.run('challenge', { opponent: ben.user, points: 1 });
  await ben.press(board, 'Accept');
  await bothIdle();
  const [held, released] = [gate(), gate()];
  const isPublicEdit = ({ kind, body }) => kind === 'edit' && !JSON.stringify(body).includes('You chose');
  sandbox.fault({ on: (request) => isPublicEdit(request) && (held.open() ?? true), until: released.opened });

  sandbox.command(ann.user, channel, 'rps throw', { move: 'paper' });
  await held.opened;
  delay = 0;
  sandbox.command(ben.user, channel, 'rps throw', { move: 'rock' });
  await vi.waitUntil(() => board.text.includes('wins the match'), PATIENCE).finally(released.open);
  await bothIdle();
  expect(board.text).toContain('wins the match');
});

test('on one store, a reminder is sent once and a time-out is recorded once', async () => {
  const world = await startTwoCopies();
  const { ben, bot, wait, bothIdle } = world;
  const board = await benToMove(world);
  await bothIdle();
  const pingsBefore = ben.pings().length;
  for (const time of [(TURN * 2) / 3, TURN / 3]) {
    await Promise.all([wait(time), bot.sweep()]);
    await bothIdle();
  }
  expect(ben.pings().slice(pingsBefore)).toEqual([
    expect.stringContaining('your move'),
    expect.stringContaining('ran out of time'),
  ]);
  expect(board.text).toContain('ran out of time');
  expect(await ben.record()).toBe('0 wins, 1 loss');
});

test('on two stores, the log says once that another copy is using the token', async () => {
  const { ann, logs, second, bothIdle } = await startTwoCopies({ secondUrl: 'sqlite://:memory:' });
  for (let count = 0; count < 12; count++) await ann.run('rules');
  await bothIdle();

  const warnings = [logs.map(({ msg }) => msg), second.logs].map(
    (lines) => lines.filter((line) => line.includes(WARNING)).length,
  );
  expect(Math.max(...warnings)).toBe(1);
});
