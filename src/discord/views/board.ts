// Discord keeps the bottom of a message still as it grows. So on every board the move buttons come after
// the text, whose lines are as many in every round, which keeps the buttons under the player's thumb.

import type { PublicGame } from '../../referee/game/public-game.js';
import { arenaViews } from './arena.js';
import { entrantViews } from './entrant.js';
import type { GameViews, NewsToWord, Viewer } from './game-views.js';
import { groupViews } from './group.js';
import type { Localizer } from './localizer.js';
import { matchViews } from './match.js';
import type { Message } from './message.js';
import { tellApart } from './names.js';
import { oneLine } from './plain-text.js';
import { tournamentViews } from './tournament.js';

type PublicGameOf = { [G in PublicGame as G['kind']]: G };

const VIEWS: { [K in keyof PublicGameOf]: GameViews<PublicGameOf[K]> } = {
  match: matchViews,
  tournament: tournamentViews,
  group: groupViews,
  arena: arenaViews,
  entrant: entrantViews,
};

export function viewsOf<K extends keyof PublicGameOf>(game: {
  readonly kind: K;
}): GameViews<PublicGameOf[K]> {
  return VIEWS[game.kind];
}

/** A first post that pings is plain text, and becomes a board with its first change. */
export function boardView(localizer: Localizer, game: PublicGame, pings?: readonly string[]): Message {
  const { board, firstPing } = viewsOf(game);
  const named = withNamesApart(game);
  return (pings && firstPing?.(localizer, named, pings)) ?? { components: [board(localizer, named)] };
}

export function privateBoardView(localizer: Localizer, game: PublicGame, viewer: Viewer): Message {
  return { components: [viewsOf(game).board(localizer, withNamesApart(game), viewer)] };
}

/** News that pings nobody, and has no wording of its own, is the board itself. */
export function newsView(localizer: Localizer, game: PublicGame, news: NewsToWord): Message {
  const isPlainBoard = news.about === 'lostBoard' && news.userIds.length === 0;
  return (
    (isPlainBoard ? undefined : viewsOf(game).news?.(localizer, withNamesApart(game), news)) ??
    boardView(localizer, game)
  );
}

/** Gives those whose names look alike the last digits of their ids. */
export function withNamesApart(game: PublicGame): PublicGame {
  const people = Object.entries(game.names).map(([userId, name]) => ({ userId, name }));
  // Names that look alike at least begin alike, and this spares nearly every board the full comparison.
  if (new Set(people.map(({ name }) => oneLine(name).slice(0, 9))).size === people.length) return game;
  const apart = tellApart(people);
  return {
    ...game,
    names: Object.fromEntries(people.map((person) => [person.userId, apart(person) ?? person.name])),
  };
}
