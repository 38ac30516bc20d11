import { entrantKind } from '../arena/entrant-kind.js';
import { arenaKind } from '../arena/kind.js';
import type { GameOf } from '../documents/game.js';
import type { GameKind } from '../game/kind.js';
import { groupKind } from '../group/kind.js';
import { matchKind } from '../match/kind.js';
import { tournamentKind } from '../tournament/kind.js';

const KINDS: { [K in keyof GameOf]: GameKind<GameOf[K]> } = {
  match: matchKind,
  tournament: tournamentKind,
  group: groupKind,
  arena: arenaKind,
  entrant: entrantKind,
};

export function kindOf<K extends keyof GameOf>(game: { readonly kind: K }): GameKind<GameOf[K]> {
  return KINDS[game.kind];
}
