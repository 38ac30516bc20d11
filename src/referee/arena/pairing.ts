import { SECOND } from '../../base/time.js';
import { MOST_IN_AN_ARENA, NO_PAIRING_IN_LAST, pairUp, standingOf } from '../../rules/arena.js';
import { createDuel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import type { Arena } from '../documents/arena.js';
import { type Entrant, freeIndex, standingsIndex } from '../documents/entrant.js';
import { isUsable } from '../game/tokens.js';
import type { GameTransaction } from '../game/transaction.js';
import { nextTurn } from '../game/turns.js';
import { loadEntrants } from './standings.js';

/** A board's token must outlast a round that is drawn twice, and the drawing of its result. */
const TOKEN_NEEDED_FOR = 45 * SECOND;

/** The entrants that change: those who are paired, and those who are paused because they cannot be shown a pairing. */
export async function pairFreeEntrants(tx: GameTransaction, arena: Arena): Promise<Entrant[]> {
  const { store } = tx.referee;
  if (tx.now >= arena.endsAt - NO_PAIRING_IN_LAST) return [];
  const listed = await store.range(freeIndex(arena.id), { limit: MOST_IN_AN_ARENA });
  const ids = listed.map(({ member }) => member);
  const free = (await loadEntrants(tx, ids)).filter(
    ({ phase, isPaused }) => phase === 'waiting' && !isPaused,
  );
  const canBeShown = ({ privateBoards, userId }: Entrant): boolean =>
    isUsable(privateBoards[userId], tx.now + TOKEN_NEEDED_FOR);
  const { startsAt, endsAt } = arena;
  const paused = free
    .filter((entrant) => !canBeShown(entrant))
    .map((entrant) => ({ ...entrant, startsAt, endsAt, isPaused: true }));
  if (free.length - paused.length < 2) return paused;

  const standings = await store.range(standingsIndex(arena.id), {
    limit: MOST_IN_AN_ARENA,
    descending: true,
  });
  const present = free.filter(canBeShown).map((entrant) => ({
    entrant: { ...entrant, startsAt, endsAt },
    userId: entrant.userId,
    freeSince: entrant.freeSince,
    lastOpponentId: entrant.lastMatch?.opponentId ?? null,
    rank: standings.findIndex(({ score }) => score <= standingOf(entrant.sheet)) + 1,
  }));
  const paired = pairUp(present, tx.now).flatMap(([first, second]) => {
    const id = `${first.entrant.id}-${tx.now}`;
    return [startMatch(tx, id, first, second.entrant), startMatch(tx, id, second, first.entrant)];
  });
  return [...paused, ...paired];
}

function startMatch(
  tx: GameTransaction,
  id: string,
  { entrant, rank }: { entrant: Entrant; rank: number },
  opponent: Entrant,
): Entrant {
  const duel = createDuel(createMatch(entrant.points, entrant.variant), nextTurn(tx, entrant));
  const names = { ...opponent.names, ...entrant.names };
  return {
    ...entrant,
    phase: 'playing',
    rank,
    names,
    match: { id, opponentId: opponent.userId, duel, wasRedrawn: false },
  };
}
