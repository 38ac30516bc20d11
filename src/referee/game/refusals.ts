import type { Move, Variant } from '../../rules/variants.js';
import type { en } from '../../text/languages/en.js';
import type { Game } from '../documents/game.js';
import type { LiveGame } from '../documents/player.js';

/** An expected "no". It changes nothing, and is worded by the catalogue entry that it names. Hosts see that name too. */
export type Refusal =
  { readonly refused: Exclude<keyof typeof en.refusals, DetailedRefusal['refused']> } | DetailedRefusal;

type DetailedRefusal =
  | { readonly refused: 'busyDuel' | 'busySolo' | 'busySlow' | 'busyGroup'; readonly inTheWay: GameInTheWay }
  | { readonly refused: 'manyUnplayed' | 'claimTooSoon'; readonly retryAt: number }
  | { readonly refused: 'lobbyFull' | 'groupFull' | 'arenaFull' | 'tooFew'; readonly limit: number }
  | { readonly refused: 'tooMany'; readonly live: readonly GameInTheWay[] }
  /** The host's `beforeStart` said no, in these words if it gave any. */
  | { readonly refused: 'beforeStart'; readonly reason: string | undefined }
  | { readonly refused: 'badOption'; readonly option: string }
  | { readonly refused: 'alreadyMoved'; readonly move: Move }
  | { readonly refused: 'unknownMove'; readonly variant: Variant };

/** One of a player's games that keeps them from starting another. */
export interface GameInTheWay extends LiveGame {
  readonly phase: Game['phase'];
}

export function isRefusal(value: object): value is { readonly refused: string } {
  return 'refused' in value;
}
