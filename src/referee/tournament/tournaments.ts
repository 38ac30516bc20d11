import {
  advance,
  championOf,
  earnsTitle,
  isFinished,
  limitTies,
  type RunningBout,
  runningBouts,
  survivors,
  updateBout,
} from '../../rules/bracket.js';
import { createDuel, type Duel, endDuel, idleSeats, markReminded, timeOut } from '../../rules/duel.js';
import { createMatch, SEATS, type Seat } from '../../rules/match.js';
import { type Tournament, turnLength } from '../documents/game.js';
import { loadPlayer, savePlayer } from '../documents/player.js';
import { loadServer, servers } from '../documents/server.js';
import { type Attempt, attemptMove, staleNews, waitingMove } from '../game/moves.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { freeSeats } from '../game/seats.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { hasRunOut, needsReminder, nextTurn, runsOutAt } from '../game/turns.js';
import { recordDuel } from '../records/results.js';

const CHAMPIONS_KEPT = 3;

export function freshDuel(table: GameTransaction, game: Tournament): Duel {
  return createDuel(createMatch(game.points, game.variant), nextTurn(table, game));
}

/** The entrants who hold a seat. */
export function stillIn(game: Tournament): string[] {
  const seeds = game.phase === 'lobby' ? [...game.entrants.keys()] : survivors(game.bracket);
  return seeds.flatMap((seed) => game.entrants[seed] ?? []);
}

export async function moveInTournament(
  table: GameTransaction,
  game: Tournament,
  userId: string,
  attempt: Attempt,
): Promise<Change | Refusal> {
  if (game.phase === 'lobby') return { refused: 'notStarted' };
  const own = boutOf(game, userId);
  if (!own) return { refused: stillIn(game).includes(userId) ? 'betweenStages' : 'notEntered' };
  const { bout, seat } = own;
  if (hasRunOut(table, game, bout.duel.turn.deadline)) {
    return { ...(await applyDuels(table, game, [{ ...bout, duel: timeOut(bout.duel) }])), stale: 'over' };
  }

  const duel = attemptMove(bout.duel, seat, attempt, nextTurn(table, game));
  if (duel === 'stale') return { game, ...staleNews(table, bout.duel, seat) };
  if (isRefusal(duel)) return duel;
  return {
    ...(await applyDuels(table, game, [{ ...bout, duel: limitTies(duel) }])),
    ...waitingMove(duel, seat),
  };
}

export async function forfeitInTournament(
  table: GameTransaction,
  game: Tournament,
  userId: string,
): Promise<Change | Refusal> {
  if (!stillIn(game).includes(userId)) return { refused: 'notEntered' };
  const own = boutOf(game, userId);
  if (own) {
    const duel = endDuel(own.bout.duel, { reason: 'forfeit', loser: own.seat });
    return applyDuels(table, game, [{ ...own.bout, duel }]);
  }
  await freeSeats(table.transaction, game, [userId]);
  const left = [...game.bracket.left, game.entrants.indexOf(userId)];
  return { game: { ...game, bracket: { ...game.bracket, left } } };
}

/** Times out the bouts that have run out, and reminds the idle players of those that soon will. */
export async function checkBoutClocks(table: GameTransaction, game: Tournament): Promise<Change> {
  const bouts = runningBouts(game.bracket);
  const late = bouts.filter(({ duel }) => hasRunOut(table, game, duel.turn.deadline));
  const running = bouts.filter((bout) => !late.includes(bout));
  // One reminder serves all who would soon get theirs: each scrolls the board away, and a user install has five.
  const soon = { ...table, now: table.now + turnLength(game) / 3 };
  const slow = running.some(({ duel }) => needsReminder(table, game, duel))
    ? running.filter(({ duel }) => needsReminder(soon, game, duel))
    : [];
  if (late.length + slow.length === 0) return { game };

  const step = await applyDuels(table, game, [
    ...late.map((bout) => ({ ...bout, duel: timeOut(bout.duel) })),
    ...slow.map((bout) => ({ ...bout, duel: markReminded(bout.duel) })),
  ]);
  if (slow.length === 0) return step;
  const userIds = slow.flatMap(({ seeds, duel }) =>
    idleSeats(duel).flatMap((seat) => game.entrants[seeds[seat]] ?? []),
  );
  const deadline = runsOutAt(table.referee, game, Math.min(...slow.map(({ duel }) => duel.turn.deadline)));
  return { ...step, reminder: { userIds, deadline } };
}

export async function closeTournament(
  table: GameTransaction,
  game: Tournament,
  phase: 'lapsed' | 'cancelled' | 'over',
): Promise<Tournament> {
  await freeSeats(table.transaction, game, stillIn(game));
  return { ...game, phase, endedAt: table.now };
}

function boutOf(game: Tournament, userId: string): { bout: RunningBout; seat: Seat } | undefined {
  const seed = game.entrants.indexOf(userId);
  return runningBouts(game.bracket)
    .flatMap((bout) => SEATS.map((seat) => ({ bout, seat })))
    .find(({ bout, seat }) => bout.seeds[seat] === seed);
}

/** Takes in bouts that have changed: records the finished ones, frees the losers, and moves the bracket on. */
async function applyDuels(
  table: GameTransaction,
  game: Tournament,
  bouts: readonly RunningBout[],
): Promise<Change> {
  await Promise.all(
    bouts.map(({ seeds, duel }) => {
      const [first, second] = seeds.map((seed) => game.entrants[seed]);
      return first && second ? recordDuel(table, game.place.guildId, [first, second], duel) : null;
    }),
  );
  const updated = bouts.reduce((bracket, { seeds, duel }) => updateBout(bracket, seeds, duel), game.bracket);
  const next = { ...game, bracket: advance(updated, freshDuel(table, game)) };
  const remaining = stillIn(next);
  const out = stillIn(game).filter((userId) => !remaining.includes(userId));
  await freeSeats(table.transaction, game, out);

  if (!isFinished(next.bracket))
    return next.bracket === updated ? { game: next } : { game: next, call: remaining };
  await awardTitle(table, next);
  return { game: await closeTournament(table, next, 'over') };
}

async function awardTitle(
  { transaction }: GameTransaction,
  { bracket, entrants, place }: Tournament,
): Promise<void> {
  const seed = championOf(bracket);
  const userId = seed !== undefined && earnsTitle(bracket, seed) ? entrants[seed] : null;
  if (!userId || place.guildId === null) return;
  const [player, server] = await Promise.all([
    loadPlayer(transaction, place.guildId, userId),
    loadServer(transaction, place.guildId),
  ]);
  savePlayer(transaction, { ...player, titles: player.titles + 1 });
  const champions = [...new Set([userId, ...server.champions])].slice(0, CHAMPIONS_KEPT);
  transaction.put(servers, place.guildId, { ...server, champions });
}
