import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, SECOND, WEEK } from '../../src/base/time.js';
import { answerChallenge, invite, rematchStored } from '../../src/referee/actions/duel.js';
import { endedAs, kindOf } from '../../src/referee/actions/kinds.js';
import { forfeitGame, playMove } from '../../src/referee/actions/play.js';
import { openLobby, pressInLobby } from '../../src/referee/actions/tournament.js';
import { games } from '../../src/referee/documents/game.js';
import { CLOCKS, parseAlarm, userIndex } from '../../src/referee/documents/indexes.js';
import { outboxes } from '../../src/referee/documents/outbox.js';
import { loadPlayer } from '../../src/referee/documents/player.js';
import { changeGame } from '../../src/referee/game/commit.js';
import { startSolo } from '../../src/referee/match/solo.js';
import { endSeason } from '../../src/referee/records/seasons.js';
import { runAlarm } from '../../src/referee/upkeep/alarms.js';
import { beginErasure, continueErasure } from '../../src/referee/upkeep/erasure.js';
import { recordedWinner } from '../../src/rules/duel.js';
import { NO_MATCHES, sumTallies } from '../../src/rules/record.js';
import { openBackend } from '../../src/store/open.js';
import { createStore } from '../../src/store/store.js';

const USERS = ['11', '12', '13', '14'];
const GUILD = '7';
const TURN = 60 * SECOND;

const event = (kinds: Record<string, number>) =>
  fc.record({
    kind: fc.oneof(
      ...Object.entries(kinds).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight })),
    ),
    user: fc.constantFrom(...USERS),
    pick: fc.nat(99),
    move: fc.constantFrom('rock', 'paper', 'scissors'),
    repeated: fc.boolean(),
  });
/** The events of one batch happen at once. */
const history = (kinds: Record<string, number>) =>
  fc.array(fc.array(event(kinds), { minLength: 1, maxLength: 3 }), { minLength: 30, maxLength: 60 });

const MATCHES = {
  solo: 1,
  challenge: 3,
  open: 3,
  accept: 10,
  decline: 1,
  move: 30,
  forfeit: 1,
  rematch: 2,
  wait: 1,
  restart: 1,
};
const TOURNAMENTS = { lobby: 2, join: 10, begin: 4, move: 24, forfeit: 1, wait: 1, restart: 1 };

/** The referee on real SQLite, with a clock that the test moves. */
async function openReferee() {
  const backend = await openBackend('sqlite://:memory:');
  const ids: string[] = [];
  const ended: string[] = [];
  const unsent = new Set<string>();
  let time = 1_000_000;
  let serial = 100;
  let referee = restart();

  function restart() {
    const startedAt = time;
    return {
      store: createStore(backend),
      now: () => time,
      random: () => 0.5,
      turnSeconds: TURN / SECOND,
      testing: false,
      steadySince: () => startedAt,
      onChange: (game, before) => endedAs(game, before) && ended.push(game.id),
      onOutbox: (id) => unsent.add(id),
      onResult() {},
      onChampion() {},
      limitsUsers: false,
      startsTooManyGames: () => false,
    };
  }

  async function wait(milliseconds) {
    time += milliseconds;
    for (const row of await referee.store.range(CLOCKS, { max: time, limit: 1000 })) {
      await runAlarm(referee, parseAlarm(row));
    }
    for (const id of unsent) await referee.store.update(id, (tx) => tx.discard(outboxes, id));
    unsent.clear();
  }

  async function act({ kind, user, pick, move, repeated }) {
    if (kind === 'wait') return wait(pick * SECOND);
    if (kind === 'restart') {
      referee = restart();
      return;
    }
    const action = {
      id: String(serial++),
      userId: user,
      name: 'Someone',
      place: { guildId: GUILD, channelId: pick < 85 ? '1' : '2', route: GUILD },
      locale: 'en',
      canManageServer: false,
      sentAt: ++time,
      clockSkew: 0,

      audience: 'channel',
    };
    const { live } = await loadPlayer(referee.store, GUILD, user);
    const others = await loadPlayer(referee.store, GUILD, USERS[pick % 4]);
    const recent = others.live.at(-1)?.gameId ?? ids.at(-1) ?? '1';
    const own = live[pick % live.length]?.gameId ?? recent;
    const seen = { version: ((await referee.store.get(games, own))?.version ?? 0) - Number(pick > 90) };
    const terms = { points: 1 + (pick % 2) };
    const run = {
      solo: () => startSolo(referee, action, terms, 'hard'),
      challenge: () => invite(referee, action, USERS[pick % 4], terms),
      open: () => invite(referee, action, null, terms),
      accept: () => answerChallenge(referee, action, recent, 'accept'),
      decline: () => answerChallenge(referee, action, recent, 'decline'),
      move: () => playMove(referee, action, own, { move, seen }),
      forfeit: () => forfeitGame(referee, action, own),
      rematch: () => rematchStored(referee, action, ids[pick % ids.length] ?? '1'),
      lobby: () => openLobby(referee, action, terms),
      join: () => pressInLobby(referee, action, ids[0] ?? '1', 'join'),
      begin: () => pressInLobby(referee, action, ids[0] ?? '1', 'start'),
      season: () => endSeason(referee, GUILD, 1 + (pick % 2)),
      forget: () => beginErasure(referee, user).then(() => continueErasure(referee, user)),
    }[kind];
    const [result] = await Promise.all(repeated ? [run(), run()] : [run()]);
    if (!result?.game) return;
    const { id, version } = result.game;
    if (!ids.includes(id)) ids.push(id);
    // One board in ten never reaches its players.
    if (pick % 10 === 0) return;
    await changeGame(referee, id, null, async (_, game) => ({
      game: kindOf(game).markShown(game, { userId: null, version, at: time }),
      isInvisible: true,
    }));
  }

  return {
    ended,
    wait,
    async play(batches) {
      for (const batch of batches) await Promise.all(batch.map(act));
    },
    /** Leaves everyone idle for as long as any game can last: a week for each stage of a bracket. */
    async abandon() {
      for (let stage = 0; stage < 3; stage++) await wait(WEEK + DAY);
    },
    games: async () => (await Promise.all(ids.map((id) => referee.store.get(games, id)))).filter(Boolean),
    players: () => Promise.all(USERS.map((user) => loadPlayer(referee.store, GUILD, user))),
    store: () => referee.store,
  };
}

const againstPeople = (players) => sumTallies(players.map(({ record }) => record.against.people));

test('in any order of presses, repeats, time-outs and restarts, each match is settled once and frees its players', async () => {
  let duelsRecorded = 0;
  const property = fc.asyncProperty(history(MATCHES), async (batches) => {
    const table = await openReferee();
    await table.play(batches);

    const all = await table.games();
    const over = all.filter(({ phase }) => phase === 'over');
    expect(table.ended).toHaveLength(over.length);
    for (const { userId, record, live } of await table.players()) {
      const results = over.flatMap(({ duel, challengerId, opponentId }) => {
        const [winner, seat] = [recordedWinner(duel), [challengerId, opponentId].indexOf(userId)];
        return winner === undefined || seat < 0
          ? []
          : [{ wins: Number(winner === seat), losses: Number(winner !== seat) }];
      });
      expect(sumTallies(Object.values(record.against))).toEqual(sumTallies(results));
      const seated = all.filter(
        (game) =>
          game.endedAt === null &&
          (game.challengerId === userId || (game.phase === 'playing' && game.opponentId === userId)),
      );
      expect(live.map(({ gameId }) => gameId).sort()).toEqual(seated.map(({ id }) => id).sort());
      expect(new Set(live.map(({ channelId, solo }) => `${channelId} ${solo}`)).size).toBe(live.length);
    }

    await table.abandon();
    const players = await table.players();
    const { wins, losses } = againstPeople(players);
    expect(wins).toBe(losses);
    expect(players.flatMap(({ live }) => live)).toEqual([]);
    expect(await table.store().count(CLOCKS)).toBe(0);
    duelsRecorded += wins;
    await table.store().close();
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
  expect(duelsRecorded).toBeGreaterThan(40);
});

test('a tournament always ends and frees everyone', async () => {
  let finished = 0;
  const property = fc.asyncProperty(history(TOURNAMENTS), async (batches) => {
    const table = await openReferee();
    await table.play(batches);
    await table.abandon();

    const players = await table.players();
    const { wins, losses } = againstPeople(players);
    expect(wins).toBe(losses);
    expect(players.flatMap(({ live }) => live)).toEqual([]);
    expect(players.reduce((sum, { titles }) => sum + titles, 0)).toBeLessThanOrEqual(table.ended.length);
    expect((await table.games()).filter(({ endedAt }) => endedAt === null)).toEqual([]);
    finished += table.ended.length;
    await table.store().close();
  });
  await fc.assert(property, { seed: 3, numRuns: 30 });
  expect(finished).toBeGreaterThan(10);
});

test('erasures and new seasons, at any moment, leave nobody stuck and nothing behind', async () => {
  const property = fc.asyncProperty(
    history({ ...MATCHES, ...TOURNAMENTS, forget: 1, season: 1 }),
    async (batches) => {
      const table = await openReferee();
      await table.play(batches);
      await table.play([[{ kind: 'forget', user: USERS[0], pick: 0, repeated: true }]]);
      expect(await table.store().count(userIndex(USERS[0]))).toBe(0);
      expect(JSON.stringify(await table.games())).not.toContain(`"${USERS[0]}"`);

      await table.abandon();
      const players = await table.players();
      expect(players.flatMap(({ live }) => live)).toEqual([]);
      expect(againstPeople(players.slice(0, 1))).toEqual(NO_MATCHES);
      await table.store().close();
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 30 });
});
