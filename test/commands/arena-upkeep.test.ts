import { join as joinPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/base/time.js';
import { loadTop } from '../../src/referee/arena/standings.js';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { entrantId } from '../../src/referee/documents/entrant.js';
import { games } from '../../src/referee/documents/game.js';
import { textOf } from '../../src/sandbox/message.js';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { keyOf } from '../../src/store/documents.js';
import { openBackend, openStore } from '../../src/store/open.js';
import { createStore } from '../../src/store/store.js';
import { launchBot, PATIENCE, servedBy } from '../discord/gateway/setup.js';
import { DAMAGE, overwrite } from '../support/damage.js';
import { scratchFolder } from '../support/process.js';
import { ban } from '../support/world.js';
import {
  annMeetsBen,
  arenaWorld,
  eventsOf,
  join,
  opponentOf,
  PAIRING,
  publicMessages,
  REMATCH,
  START_AND_WIN,
  TO_THE_END,
  TURN,
  takeRound,
} from './arena-setup.js';
import { everythingStored } from './setup.js';

/** Ann leads Ben 1-0 and has moved again, so that a time-out is his loss. */
async function benToMove() {
  const { world, board, ann, ben } = await annMeetsBen({ points: 2 });
  await takeRound(ann, ben);
  await ann.play('Paper');
  return { world, board, ann, ben };
}

async function downFor(world, milliseconds) {
  await world.stopBot();
  world.skip(milliseconds);
  await world.startBot();
}

test.each(['moves', 'stays away'])('after an outage a player has a whole turn, and %s', async (what) => {
  const { world, ann, ben } = await benToMove();
  await downFor(world, MINUTE);
  await world.wait(TURN / 2);
  expect(opponentOf(ben)).toBe('Ann');

  await (what === 'moves' ? ben.play('Rock') : world.wait(TURN));
  expect(ann.board.text).toContain('Beat Ben');
  expect(eventsOf(world, 'result')).toMatchObject([{ ending: what === 'moves' ? 'points' : 'timeout' }]);
});

test('an outage over the end costs nobody a match, and the result follows it', async () => {
  const { world, ann, ben } = await benToMove();
  await ben.play('Rock');
  await world.wait(REMATCH);
  await takeRound(ben, ann);
  await ben.play('Paper');
  await downFor(world, TO_THE_END);
  await world.wait(TURN);

  expect(world.latest().text).toContain(`${ann.mention} wins the arena`);
  expect(await ann.record()).toBe('1 win, 0 losses');
});

test('an outage over the start leaves the arena all of its minutes', async () => {
  const world = await arenaWorld();
  const board = await world.mod.run('arena', { minutes: 1, points: 1 });
  const [ann, ben] = [await join(world.ann, board), await join(world.ben, board)];
  await downFor(world, 5 * MINUTE);
  for (let round = 0; round < 2; round++) await world.wait(PAIRING);
  await takeRound(ann, ben);

  await world.wait(MINUTE);
  expect(ann.pings()).toEqual(START_AND_WIN);
});

test('a backup from the middle of a match plays on in a new database', async () => {
  const { world, ann, ben } = await benToMove();
  await world.stopBot();
  const folder = scratchFolder();
  const job = { file: joinPath(folder, 'backup.jsonl'), collections: COLLECTIONS };
  const databaseUrl = `sqlite://${joinPath(folder, 'new.db')}`;
  await writeBackup({ ...job, databaseUrl: world.databaseUrl });
  await restoreBackup({ ...job, databaseUrl });
  const store = await openStore(databaseUrl);
  onTestFinished(store.close);
  const { wait } = servedBy(world, await launchBot({ ...world, store }).started);

  await ben.play('Rock');
  expect(ben.board.text).toContain('Lost to Ann\n(0-2)');
  await wait(0);
  await wait(REMATCH);
  // A backup holds no tokens, so Ann is paired again only once she has pressed something.
  expect(opponentOf(ben)).toBeUndefined();
  const back = await join(ann, publicMessages(world)[0]);
  await wait(0);
  await wait(REMATCH);
  expect(opponentOf(back)).toBe('Ben');
  expect(world.latest().text).toContain('Ann **2**');
  await wait(TO_THE_END);
  expect(world.latest().text).toContain(`${ann.mention} wins the arena`);
});

test('two copies of the bot sign up, pair, score and announce once', async () => {
  const unevenly = (backend) => ({
    ...backend,
    commit: (commit) => sleep(Math.random() * 10).then(() => backend.commit(commit)),
  });
  const first = await arenaWorld({
    allowViolations: true,
    wrapBackend: unevenly,
    sandbox: { answerWithinMs: PATIENCE.timeout },
  });
  const store = createStore(unevenly(await openBackend(first.databaseUrl)));
  onTestFinished(store.close);
  const emit = (...event) => void first.events.push(event);
  const second = await launchBot({ ...first, store }, { emit }).started;
  async function wait(milliseconds) {
    await second.idle();
    await Promise.all([first.wait(milliseconds), second.sweep()]);
    await Promise.all([first.idle(), second.idle()]);
  }
  const { sandbox, channel, mod, cat } = first;

  const board = await mod.run('arena', { 'starts-in': 20, minutes: 5, points: 1 });
  await cat.press(board, 'Join');
  await wait(19 * MINUTE);
  expect(sandbox.messages(cat.user, channel).filter((message) => message.private)).toHaveLength(1);
  const [ann, ben] = [await join(first.ann, board), await join(first.ben, board)];
  await wait(MINUTE);
  await wait(PAIRING);
  await takeRound(ann, ben);
  await vi.waitFor(() => expect(ann.board.text).toContain('Score 2'), PATIENCE);
  await wait(TO_THE_END);

  expect(ann.pings()).toEqual(START_AND_WIN);
  expect(eventsOf(first, 'result')).toHaveLength(1);
  expect(sandbox.messages(ann.user, channel).filter((message) => message.private)).toHaveLength(1);
});

// The two documents of a match are met in the order of their players' ids, so each side is a different path.
const SIDES = [
  ['ann', 'ben'],
  ['ben', 'ann'],
];

test.each(SIDES)('%s is erased in mid-match, and %s wins it and plays on', async (who, other) => {
  const { world, ...game } = await benToMove();
  const [leaver, stayer] = [game[who], game[other]];
  await leaver.press(await leaver.run('forget'), 'Confirm');
  expect(stayer.board.text).toContain('Score 2');
  expect(stayer.board.text).not.toContain(leaver.user.name);
  await world.wait(2 * PAIRING);
  expect(game.board.text).toContain('Players: 1');

  await join(world.cat, game.board);
  await world.wait(PAIRING);
  expect(opponentOf(stayer)).toBe('Cat');
  await world.wait(TO_THE_END);
  expect(world.latest().text).toContain(`${stayer.mention} wins the arena`);
  const stored = await everythingStored(world);
  for (const trace of [leaver.id, `"${leaver.user.name}"`]) expect(stored).not.toContain(trace);
});

test.each(SIDES)('%s is banned in mid-match, and %s wins it', async (who, other) => {
  const { world, ...game } = await benToMove();
  const [cheat, stayer] = [game[who], game[other]];
  await ban(world, cheat);
  expect(cheat.board.text).toContain('You are banned');
  expect(stayer.board.text).toContain('Score 2 · Rank 1');
  expect((await cheat.press(game.board, 'Join')).text).toContain('You are banned');
  expect((await cheat.run('arena', {}, world.sandbox.addPlace())).text).toContain('You are banned');

  await world.wait(REMATCH);
  expect(opponentOf(stayer)).toBeUndefined();
  expect(game.board.text).toContain('Players: 1');
  expect(game.board.text).not.toContain(cheat.user.name);
});

test('a leader who is banned does not win, and one who is let back in starts afresh', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await takeRound(ann, ben);
  await ban(world, ann);
  await ben.play('Pause');
  await world.mod.admin('unban', { player: ann.user });
  const back = await join(world.ann, board);
  expect(back.board.text).toContain('Score 0');
  await ben.play('Resume');
  await world.wait(REMATCH);
  await takeRound(ben, back);

  await world.wait(TO_THE_END);
  expect(world.latest().text).toContain(`${ben.mention} wins the arena`);
  expect(new Set(eventsOf(world, 'result').map(({ id }) => id)).size).toBe(2);
});

test('a leader who is banned just after the standings were listed is not on the podium', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await takeRound(ann, ben);
  const thenBan = async (index, query) => {
    const listed = await world.store.range(index, query);
    await ban(world, ann);
    return listed;
  };

  const { top } = await loadTop({ ...world.store, range: thenBan }, board.snapshot.origin.id);
  expect(top.map(({ userId }) => userId)).toEqual([ben.id]);
});

test("an erased host takes the arena's name along, and the arena goes on", async () => {
  const { world, board, ann, ben } = await annMeetsBen({ name: 'My birthday' });
  await world.mod.press(await world.mod.run('forget'), 'Confirm');
  await takeRound(ann, ben);

  expect(`${board.text} ${await everythingStored(world)}`).not.toMatch(
    new RegExp(`birthday|${world.mod.id}`),
  );
});

test.each(Object.entries(DAMAGE))("a player whose opponent's document is %s is set free", async (_, text) => {
  const { world, board, ann, ben } = await benToMove();
  await overwrite(world.backend, keyOf(games, entrantId(board.snapshot.origin.id, ben.id)), text);
  await world.wait(2 * TURN + SECOND);
  expect(ann.board.text).toContain('No result with Ben');

  const back = await join(world.ben, board);
  await world.wait(REMATCH);
  expect(opponentOf(back)).toBe('Ann');
});

test('nothing of an arena is kept for good', async () => {
  const { world, board } = await benToMove();
  await world.wait(TO_THE_END);
  expect(publicMessages(world).map(textOf).at(-1)).toContain('no winner');
  expect(await everythingStored(world)).toContain(board.snapshot.origin.id);
  await world.wait(15 * DAY);
  expect(await everythingStored(world)).not.toContain(board.snapshot.origin.id);
});
