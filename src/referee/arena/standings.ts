// These read outside the commit. Otherwise any one player's move would make everyone else's commit start again.
import { MOST_IN_AN_ARENA, standingOf } from '../../rules/arena.js';
import type { Reader, Store } from '../../store/types.js';
import type { Arena } from '../documents/arena.js';
import { type Entrant, standingsIndex } from '../documents/entrant.js';
import { loadGames } from '../documents/game.js';

export const TOP_SHOWN = 10;

/** The ids of the arena's entrants, best first. */
export async function rankedIds(store: Store, arenaId: string, limit = MOST_IN_AN_ARENA): Promise<string[]> {
  const rows = await store.range(standingsIndex(arenaId), { limit, descending: true });
  return rows.map(({ member }) => member);
}

/** Every entrant, best first. */
export async function loadStandings(store: Store, arenaId: string): Promise<Entrant[]> {
  return loadGames(store, 'entrant', await rankedIds(store, arenaId));
}

export async function loadTop(
  store: Store,
  arenaId: string,
  reader: Reader = store,
): Promise<Pick<Arena, 'top' | 'joined'>> {
  const [best, joined] = await Promise.all([
    rankedIds(store, arenaId, TOP_SHOWN).then((ids) => loadGames(reader, 'entrant', ids)),
    store.count(standingsIndex(arenaId)),
  ]);
  // A ban may have been committed since the ids were listed.
  const listed = best.filter(({ phase }) => phase !== 'banned' && phase !== 'left');
  const ranks = ranksIn(listed);
  const top = listed.map(({ id, userId, names, sheet: { score, losses } }) => ({
    userId,
    name: names[userId] ?? null,
    score,
    losses,
    rank: ranks.get(id) ?? null,
  }));
  return { top, joined };
}

/** The rank of each of these entrants, who are given best first, by id. Those who stand level share one. */
export function ranksIn(standings: readonly Entrant[]): Map<string, number> {
  const scores = standings.map(({ sheet }) => standingOf(sheet));
  return new Map(standings.map(({ id, sheet }) => [id, scores.indexOf(standingOf(sheet)) + 1]));
}

/** An entrant's rank once this commit has replaced the entrants `before` with those `after`. */
export async function rankOf(
  store: Store,
  entrant: Entrant,
  before: readonly Entrant[] = [],
  after: readonly Entrant[] = [],
): Promise<number> {
  const own = standingOf(entrant.sheet);
  const ahead = await store.count(standingsIndex(entrant.arenaId), { min: own + 1 });
  const isAhead = ({ sheet }: Entrant): boolean => standingOf(sheet) > own;
  return Math.max(1, 1 + ahead + after.filter(isAhead).length - before.filter(isAhead).length);
}
