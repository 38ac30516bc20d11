import { SECOND } from '../../base/time.js';
import { MOST_IN_AN_ARENA, NO_PAIRING_IN_LAST, pairUp, standingOf } from '../../rules/arena.js';
import { createDuel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import type { Arena } from '../documents/arena.js';
import { type Entrant, freeIndex, standingsIndex } from '../documents/entrant.js';
import { loadGames } from '../documents/game.js';
import { canShow } from '../documents/messages.js';
import type { GameTransaction } from '../game/commit.js';
import { saveGame } from '../game/commit.js';
import { nextTurn } from '../game/turns.js';

/** A board must stay editable through a round that is drawn twice, and the drawing of its result. */
const BOARD_NEEDED_FOR = 45 * SECOND;
/** The board that answers a press may take this long to land. */
const BOARD_LANDS_WITHIN = 3 * SECOND;

/** Pairs those who are free, and pauses those who could not be shown a pairing. */
export async function pairFreeEntrants(tx: GameTransaction, arena: Arena): Promise<void> {
  const { store } = tx.referee;
  if (tx.now >= arena.endsAt - NO_PAIRING_IN_LAST) return;
  const listed = await store.range(freeIndex(arena.id), { limit: MOST_IN_AN_ARENA });
  const ids = listed.map(({ member }) => member);
  const free = (await loadGames(tx, 'entrant', ids)).filter(
    ({ phase, isPaused }) => phase === 'waiting' && !isPaused,
  );
  const canBeShown = (entrant: Entrant): boolean =>
    canShow(entrant, entrant.userId, tx.now + BOARD_NEEDED_FOR);
  const { startsAt, endsAt } = arena;
  for (const entrant of free) {
    if (!canBeShown(entrant) && tx.now >= entrant.freeSince + BOARD_LANDS_WITHIN)
      saveGame(tx, entrant, { ...entrant, startsAt, endsAt, isPaused: true });
  }
  if (free.filter(canBeShown).length < 2) return;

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
  for (const [first, second] of pairUp(present, tx.now)) {
    const id = `${first.entrant.id}-${tx.now}`;
    startMatch(tx, id, first, second.entrant);
    startMatch(tx, id, second, first.entrant);
  }
}

function startMatch(
  tx: GameTransaction,
  id: string,
  { entrant, rank }: { entrant: Entrant; rank: number },
  opponent: Entrant,
): void {
  const duel = createDuel(createMatch(entrant.points, entrant.variant), nextTurn(tx, entrant));
  const names = { ...opponent.names, ...entrant.names };
  saveGame(tx, entrant, {
    ...entrant,
    phase: 'playing',
    rank,
    names,
    match: { id, opponentId: opponent.userId, duel, wasRedrawn: false },
  });
}
