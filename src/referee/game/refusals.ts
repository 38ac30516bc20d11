import type { Move, Variant } from '../../rules/variants.js';
import type { LiveGame } from '../documents/player.js';

type PlainReason =
  | 'self'
  | 'bot'
  | 'absent'
  | 'banned'
  | 'opponentBanned'
  | 'bookingTooFar'
  | 'arenaBooked'
  | 'noSuchSeason'
  | 'needsManageRoles'
  | 'managedRole'
  | 'powerfulRole'
  | 'moveBeforeClaim'
  | 'tooFewThrows'
  | 'notInArena'
  | 'tooManyArenas'
  | 'timedOut'
  | 'autoMod'
  | 'madePrivate'
  | 'outOfGroup'
  | 'groupClosed'
  | 'groupHostOnly'
  | 'rematchOpen'
  | 'knockedOut'
  | 'damagedRecord'
  | 'wouldBePrivate'
  | 'alone'
  | 'noMatch'
  | 'gone'
  | 'onlooker'
  | 'notInvited'
  | 'ownChallenge'
  | 'notChallenger'
  | 'taken'
  | 'notAccepted'
  | 'serverOnly'
  | 'ownRecordOnly'
  | 'alreadyEntered'
  | 'notEntered'
  | 'hostOnly'
  | 'managerOnly'
  | 'notStarted'
  | 'betweenStages'
  | 'confirmationExpired'
  | 'unknown'
  | 'rateLimited';

/** An expected "no". It changes nothing, and is worded by the catalogue entry that it names. */
export type Refusal =
  | { readonly refused: PlainReason }
  | { readonly refused: 'busyDuel' | 'busySolo' | 'busySlow' | 'busyGroup'; readonly gameId: string }
  | { readonly refused: 'manyUnplayed' | 'claimTooSoon'; readonly retryAt: number }
  | { readonly refused: 'lobbyFull' | 'groupFull' | 'arenaFull' | 'tooFew'; readonly limit: number }
  | { readonly refused: 'tooMany'; readonly live: readonly LiveGame[] }
  /** The host's `beforeStart` said no, in these words if it gave any. */
  | { readonly refused: 'beforeStart'; readonly reason: string | undefined }
  | { readonly refused: 'badOption'; readonly option: string }
  | { readonly refused: 'alreadyMoved'; readonly move: Move }
  | { readonly refused: 'unknownMove'; readonly variant: Variant };

export function isRefusal(value: object): value is { readonly refused: string } {
  return 'refused' in value;
}
