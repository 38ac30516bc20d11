import {
  advance,
  championOf,
  currentStage,
  earnsTitle,
  isFinished,
  type RunningBout,
  runningBouts,
  survivors,
  updateBout,
} from '../../rules/bracket.js';
import { createDuel, type Duel, endDuel, idleSeats, limitTies, markReminded } from '../../rules/duel.js';
import { createMatch, SEATS, type Seat } from '../../rules/match.js';
import { turnLength } from '../documents/game-fields.js';
import { canShow } from '../documents/messages.js';
import type { Tournament } from '../documents/tournament.js';
import type { Change, GameTransaction } from '../game/commit.js';
import type { IdlePlayer } from '../game/kind.js';
import { removeLiveGame } from '../game/live-games.js';
import { queueNews, queueResult } from '../game/outbox.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { afterDeadline } from '../game/shown.js';
import { type Attempt, attemptMove, hasRunOut, needsReminder, nextTurn } from '../game/turns.js';
import { recordDuel } from '../records/results.js';
import { awardTitle } from '../records/titles.js';

export function freshDuel(tx: GameTransaction, game: Tournament): Duel {
  return createDuel(createMatch(game.points, game.variant), nextTurn(tx, game));
}

/** The entrants who can still win. */
export function stillIn(game: Tournament): string[] {
  const seeds = game.phase === 'lobby' ? [...game.entrants.keys()] : survivors(game.bracket);
  return seeds.flatMap((seed) => game.entrants[seed] ?? []);
}

export async function moveInBout(
  tx: GameTransaction,
  game: Tournament,
  userId: string,
  attempt: Attempt,
): Promise<Change<Tournament> | Refusal> {
  if (game.phase === 'lobby') return { refused: 'notStarted' };
  const own = boutOf(game, userId);
  if (!own)
    return stillIn(game).includes(userId) ? { refused: 'betweenStages' } : refuseOutsider(game, userId);
  const { bout, seat } = own;
  const timedOut = hasRunOut(tx, game, bout.duel.turn.deadline)
    ? afterDeadline(tx, game, bout.duel)
    : bout.duel;
  if (timedOut.ending) {
    return { ...(await applyDuels(tx, game, [{ ...bout, duel: timedOut }])), stale: 'game over' };
  }

  const duel = attemptMove(tx, game, bout.duel, seat, attempt);
  if (isRefusal(duel)) return duel;
  if ('stale' in duel) return { game, stale: duel.stale };
  return applyDuels(tx, game, [{ ...bout, duel: limitTies(duel) }]);
}

export async function forfeitBout(
  tx: GameTransaction,
  game: Tournament,
  userId: string,
): Promise<Change<Tournament> | Refusal> {
  if (!stillIn(game).includes(userId)) return refuseOutsider(game, userId);
  const own = boutOf(game, userId);
  if (own) {
    const duel = endDuel(own.bout.duel, { reason: 'forfeit', loser: own.seat });
    return applyDuels(tx, game, [{ ...own.bout, duel }]);
  }
  await removeLiveGame(tx, game, [userId]);
  const left = [...game.bracket.left, game.entrants.indexOf(userId)];
  return { game: { ...game, bracket: { ...game.bracket, left } } };
}

/** Times out the bouts that have run out, and reminds the idle players of those that soon will. */
export async function checkBoutClocks(tx: GameTransaction, game: Tournament): Promise<Change<Tournament>> {
  const bouts = runningBouts(game.bracket);
  const late = bouts.filter(({ duel }) => hasRunOut(tx, game, duel.turn.deadline));
  const running = bouts.filter((bout) => !late.includes(bout));
  // One reminder also serves those who would get theirs soon, since a user install may send only five.
  const soon = { ...tx, now: tx.now + turnLength(game) / 3 };
  const toRemind = running.some(({ duel }) => needsReminder(tx, game, duel))
    ? running.filter(({ duel }) => needsReminder(soon, game, duel))
    : [];
  if (late.length + toRemind.length === 0) return { game };

  const expired = late.map((bout) => ({ ...bout, duel: afterDeadline(tx, game, bout.duel) }));
  const change = await applyDuels(tx, game, [
    ...expired,
    ...toRemind.map((bout) => ({ ...bout, duel: markReminded(bout.duel) })),
  ]);
  const idleIn = (some: readonly RunningBout[]): string[] =>
    idlePlayersIn(game, some).map(({ userId }) => userId);
  const unshown = idleIn(expired.filter(({ duel }) => !duel.ending));
  if (unshown.length > 0 && !canShow(game, null, tx.now)) await queueNews(tx, game, 'lostBoard', unshown);
  else if (toRemind.length > 0) await queueNews(tx, game, 'reminder', idleIn(toRemind));
  return change;
}

export async function closeTournament(
  tx: GameTransaction,
  game: Tournament,
  phase: 'lapsed' | 'cancelled' | 'over',
): Promise<Tournament> {
  await removeLiveGame(tx, game, stillIn(game));
  if (phase !== 'over') await queueResult(tx, game, [game.hostId, ...stillIn(game), ...outOnTime(game)]);
  return { ...game, phase, endedAt: tx.now };
}

/**
 * Those who have lost a bout of this stage while they were not there. They are told in the stage's next ping,
 * since a user install may send only five.
 */
function outOnTime({ entrants, bracket }: Tournament): string[] {
  return currentStage(bracket)
    .filter((bout) => bout.state === 'decided')
    .filter(({ reason }) => reason === 'timeout' || reason === 'abandoned' || reason === 'unshown')
    .flatMap(({ seeds, winner }) => entrants[seeds[seeds[0] === winner ? 1 : 0]] ?? []);
}

export function idlePlayersIn({ entrants }: Tournament, bouts: readonly RunningBout[]): IdlePlayer[] {
  return bouts.flatMap(({ seeds, duel }) =>
    idleSeats(duel)
      .flatMap((seat) => entrants[seeds[seat]] ?? [])
      .map((userId) => ({ userId, openedIn: duel.turn.version, deadline: duel.turn.deadline })),
  );
}

function refuseOutsider({ entrants }: Tournament, userId: string): Refusal {
  return { refused: entrants.includes(userId) ? 'knockedOut' : 'notEntered' };
}

export function boutOf(game: Tournament, userId: string): { bout: RunningBout; seat: Seat } | undefined {
  const seed = game.entrants.indexOf(userId);
  return runningBouts(game.bracket)
    .flatMap((bout) => SEATS.map((seat) => ({ bout, seat })))
    .find(({ bout, seat }) => bout.seeds[seat] === seed);
}

/** Records the bouts that have finished, frees their losers to play elsewhere, and moves the bracket on. */
async function applyDuels(
  tx: GameTransaction,
  game: Tournament,
  bouts: readonly RunningBout[],
): Promise<Change<Tournament>> {
  const { place, names } = game;
  await Promise.all(
    bouts.map(({ seeds, duel }) => {
      const [first, second] = seeds.map((seed) => game.entrants[seed]);
      if (!first || !second) return null;
      const id = [game.id, ...seeds].join('-');
      return recordDuel(tx, { id, kind: 'tournament', place, userIds: [first, second], duel, names });
    }),
  );
  const updated = bouts.reduce((bracket, { seeds, duel }) => updateBout(bracket, seeds, duel), game.bracket);
  const next = { ...game, bracket: advance(updated, freshDuel(tx, game)) };
  const remaining = stillIn(next);
  const out = stillIn(game).filter((userId) => !remaining.includes(userId));
  await removeLiveGame(tx, game, out);

  const absent = outOnTime({ ...game, bracket: updated });
  if (!isFinished(next.bracket)) {
    if (next.bracket !== updated) await queueNews(tx, game, 'round', [...remaining, ...absent]);
    return { game: next };
  }
  const { bracket, entrants, hadTooFewForTitle } = next;
  const seed = championOf(bracket);
  const championId = seed !== undefined && earnsTitle(bracket, seed) ? entrants[seed] : null;
  if (championId && !hadTooFewForTitle) await awardTitle(tx, next, championId);
  await queueResult(tx, game, [...stillIn(game), ...absent]);
  return { game: await closeTournament(tx, next, 'over') };
}
