import { z } from 'zod';
import { MINUTE } from '../../base/time.js';
import type { Collection, Reader } from '../../store/types.js';
import { arenaIndexing, arenaSchema } from './arena.js';
import { entrantIndexing, entrantSchema } from './entrant.js';
import { GAME_ID } from './fields.js';
import type { Indexing } from './game-fields.js';
import { groupIndexing, groupSchema } from './group.js';
import { clockEntry, userEntries } from './indexes.js';
import { matchIndexing, matchSchema } from './match.js';
import { tournamentIndexing, tournamentSchema } from './tournament.js';

const SHORTEST_KEEP = 15 * MINUTE;

const schema = z.discriminatedUnion('kind', [
  matchSchema,
  tournamentSchema,
  groupSchema,
  arenaSchema,
  entrantSchema,
]);

export type Game = z.infer<typeof schema>;
export type GameOf = { [G in Game as G['kind']]: G };

const INDEXING: { [K in keyof GameOf]: Indexing<GameOf[K]> } = {
  match: matchIndexing,
  tournament: tournamentIndexing,
  group: groupIndexing,
  arena: arenaIndexing,
  entrant: entrantIndexing,
};

export const games: Collection<Game> = {
  name: 'game',
  idPattern: GAME_ID,
  schema,
  indexes(game, id) {
    const ref = { collection: games.name, id };
    const { usersNamed, nextDue, listedIn } = indexingOf(game.kind);
    const users = userEntries(ref, usersNamed(game));
    const listings = listedIn(game).map(({ index, score }) => ({ index, member: id, score }));
    const { dueAt, grace } = game.endedAt === null ? nextDue(game) : { dueAt: expiresAt(game), grace: 0 };
    return [clockEntry(ref, dueAt, game.place.route, grace), ...users, ...listings];
  },
  forBackup: (game) => ({ ...game, board: null, privateBoards: {}, lastPass: null, reminders: [] }),
};

/** When the game's document is deleted. A live game's never is. */
export function expiresAt(game: Game): number {
  return (
    (game.endedAt ?? Infinity) + (game.keptBriefly ? SHORTEST_KEEP : indexingOf(game.kind).keptAfterEnd(game))
  );
}

/** Someone who starts more games than anyone could play must not fill the disk with the finished ones. */
export function deletedSoonAfterEnd<G extends Game>(game: G): G {
  return { ...game, keptBriefly: true };
}

/** Undefined if the game is missing, damaged or of another kind. */
export async function loadGame<K extends keyof GameOf>(
  reader: Reader,
  kind: K,
  id: string,
): Promise<GameOf[K] | undefined> {
  const game = await reader.get(games, id);
  return isOfKind(game, kind) ? game : undefined;
}

/** Those that are missing, damaged or of another kind are left out. */
export async function loadGames<K extends keyof GameOf>(
  reader: Reader,
  kind: K,
  ids: readonly string[],
): Promise<GameOf[K][]> {
  return (await Promise.all(ids.map((id) => reader.get(games, id)))).filter((game) => isOfKind(game, kind));
}

export function isOfKind<K extends keyof GameOf>(game: Game | undefined, kind: K): game is GameOf[K] {
  return game?.kind === kind;
}

/** Drops the names and messages of anyone whom the game's index entries do not list. */
export function withoutNonPlayers<G extends Game>(game: G): G {
  const named = new Set(indexingOf(game.kind).usersNamed(game));
  const isNamed = (userId: string): boolean => named.has(userId);
  const reminded = game.reminders.flatMap(({ userIds }) => userIds);
  if ([...Object.keys(game.names), ...Object.keys(game.privateBoards), ...reminded].every(isNamed))
    return game;
  const keepNamed = <T>(byUser: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(byUser).filter(([userId]) => isNamed(userId)));
  return {
    ...game,
    names: keepNamed(game.names),
    privateBoards: keepNamed(game.privateBoards),
    reminders: game.reminders.map((reminder) => ({ ...reminder, userIds: reminder.userIds.filter(isNamed) })),
  };
}

function indexingOf<K extends keyof GameOf>(kind: K): Indexing<GameOf[K]> {
  return INDEXING[kind];
}
