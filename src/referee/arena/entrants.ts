// What an arena's clock does to its entrants. They are read outside the commit, or any one player's move would
// make it start again. Only those who are to change are read again inside it.

import { SECOND } from '../../base/time.js';
import { NO_PAIRING_IN_LAST, pairUp } from '../../rules/arena.js';
import { createDuel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import type { Arena } from '../documents/arena.js';
import type { Entrant } from '../documents/entrant.js';
import { hashedId } from '../documents/fields.js';
import { loadGame, loadGames } from '../documents/game.js';
import { canShow } from '../documents/messages.js';
import { type GameTransaction, saveGame } from '../game/commit.js';
import { nextTurn } from '../game/turns.js';
import { isNewAccount } from '../records/new-accounts.js';
import { ranksIn } from './standings.js';

/** A board must stay editable through a round that is drawn twice, and the drawing of its result. */
export const BOARD_NEEDED_FOR = 45 * SECOND;
/** The board that answers a press may take this long to land. */
const BOARD_LANDS_WITHIN = 3 * SECOND;
/** In a large arena each result moves hundreds of ranks, so the rest catch up later, or with their next match. */
const MOST_RANKS_REDRAWN = 20;

export function isFree({ phase, isPaused }: Entrant): boolean {
  return phase === 'waiting' && !isPaused;
}

export function phaseOf({ phase, endsAt }: Arena, now: number): Entrant['arenaPhase'] {
  if (phase === 'booked') return 'booked';
  return now < endsAt - NO_PAIRING_IN_LAST ? 'playing' : 'closing';
}

/**
 * Brings the private boards up to date with the arena, and pauses those who could not be shown a pairing.
 * `standings` holds every entrant, best first. It resolves to false if some ranks were left for the next time.
 */
export async function tendEntrants(
  tx: GameTransaction,
  arena: Arena,
  standings: readonly Entrant[],
  { mayPair }: { mayPair: boolean },
): Promise<boolean> {
  const { now } = tx;
  const { startsAt, endsAt } = arena;
  const arenaPhase = phaseOf(arena, now);
  const ranks = ranksIn(standings);
  const hasBoard = (entrant: Entrant): boolean =>
    entrant.endedAt === null && canShow(entrant, entrant.userId, now);
  const outranked = standings.filter(
    (entrant) => hasBoard(entrant) && entrant.rank !== ranks.get(entrant.id),
  );
  const pairs = mayPair && arenaPhase === 'playing';
  const toRead = new Set([
    ...outranked.slice(0, MOST_RANKS_REDRAWN),
    ...standings.filter(
      (entrant) => (hasBoard(entrant) && entrant.arenaPhase !== arenaPhase) || (pairs && isFree(entrant)),
    ),
  ]);
  const ids = [...toRead].map(({ id }) => id);
  const entrants = await loadGames(tx, 'entrant', ids);

  const canBeShown = (entrant: Entrant): boolean => canShow(entrant, entrant.userId, now + BOARD_NEEDED_FOR);
  const rankOf = ({ id, rank }: Entrant): number => ranks.get(id) ?? rank;
  const free = entrants.filter((entrant) => pairs && isFree(entrant) && canBeShown(entrant));
  const opponents = new Map<Entrant, { opponent: Entrant; matchId: string }>();
  const present = free.map((entrant) => ({
    entrant,
    userId: entrant.userId,
    freeSince: entrant.freeSince,
    lastOpponentId: entrant.lastMatch?.opponentId ?? null,
    rank: rankOf(entrant),
  }));
  for (const [{ entrant: first }, { entrant: second }] of pairUp(present, now)) {
    const matchId = `${first.id}-${now}`;
    opponents.set(first, { opponent: second, matchId }).set(second, { opponent: first, matchId });
  }

  for (const before of entrants.filter(({ endedAt }) => endedAt === null)) {
    const current = { ...before, startsAt, endsAt, arenaPhase, rank: rankOf(before) };
    const pairing = opponents.get(before);
    const mustPause =
      pairs && isFree(before) && !canBeShown(before) && now >= before.freeSince + BOARD_LANDS_WITHIN;
    if (pairing) saveGame(tx, before, startMatch(tx, current, pairing.opponent, pairing.matchId));
    else if (mustPause) saveGame(tx, before, { ...current, isPaused: true, pausedFor: 'oldBoard' });
    else if (before.arenaPhase !== arenaPhase || before.rank !== current.rank) saveGame(tx, before, current);
  }
  return outranked.length <= MOST_RANKS_REDRAWN;
}

function startMatch(tx: GameTransaction, entrant: Entrant, opponent: Entrant, id: string): Entrant {
  const duel = createDuel(createMatch(entrant.points, entrant.variant), nextTurn(tx, entrant));
  const match = { id, opponentId: opponent.userId, duel, wasRedrawn: false };
  return { ...entrant, phase: 'playing', names: { ...opponent.names, ...entrant.names }, match };
}

/** Wakes a sleeping arena, because one of its entrants has come back or gone. One who has gone may still be `counted`. */
export async function wakeFor(
  tx: GameTransaction,
  { arenaId }: Entrant,
  counted?: string | null,
): Promise<void> {
  const arena = await loadGame(tx, 'arena', arenaId);
  if (arena?.endedAt !== null) return;
  const departed = counted ? [...new Set([...arena.departed, counted])] : arena.departed;
  const awake = { ...arena, departed, activeAt: tx.now, wakeAt: Math.min(arena.wakeAt, tx.now) };
  saveGame(tx, arena, awake, { isInvisible: true });
}

/** Null for someone who does not count toward the players that a title takes. A hash outlives their erasure. */
export function countedAs({ arenaId, userId, sheet }: Entrant, now: number): string | null {
  return sheet.wins + sheet.losses > 0 && !isNewAccount(userId, now) ? hashedId(arenaId, userId) : null;
}
