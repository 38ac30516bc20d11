import { z } from 'zod';
import { MINUTE } from '../../base/time.js';
import type { Collection } from '../../store/types.js';
import { arenaIndexing, arenaSchema } from './arena.js';
import { entrantIndexing, entrantSchema } from './entrant.js';
import { GAME_ID } from './fields.js';
import type { Indexing } from './game-fields.js';
import { groupIndexing, groupSchema } from './group.js';
import { clockEntry, userEntries } from './indexes.js';
import { matchIndexing, matchSchema } from './match.js';
import { tournamentIndexing, tournamentSchema } from './tournament.js';

const KEPT_BRIEFLY = 15 * MINUTE;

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
    const listings = listedIn(game).map((listing) => ({ ...listing, member: id }));
    const { dueAt, grace } = game.endedAt === null ? nextDue(game) : { dueAt: expiresAt(game), grace: 0 };
    return [clockEntry(ref, dueAt, game.place.route, grace), ...users, ...listings];
  },
  forBackup: (game) => ({ ...game, board: null, privateBoards: {}, lastPass: null, reminders: [] }),
};

/** When the game's document is deleted. A live game's never is. */
export function expiresAt(game: Game): number {
  return (
    (game.endedAt ?? Infinity) + (game.keptBriefly ? KEPT_BRIEFLY : indexingOf(game.kind).keptAfterEnd(game))
  );
}

export function usersNamedIn(game: Game): ReadonlySet<string | null> {
  return new Set(indexingOf(game.kind).usersNamed(game));
}

function indexingOf<K extends keyof GameOf>(kind: K): Indexing<GameOf[K]> {
  return INDEXING[kind];
}
