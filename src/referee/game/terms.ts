import type { Variant } from '../../rules/variants.js';
import { nearestLanguage } from '../../text/languages.js';
import type { GameFields } from '../documents/game-fields.js';
import { NO_MESSAGES } from '../documents/messages.js';
import { loadServer, type Pace } from '../documents/server.js';
import type { GameTransaction } from './commit.js';
import type { Action } from './referee.js';
import type { Refusal } from './refusals.js';

export const DEFAULT_POINTS = 3;

/** What a player asked for. What they left out comes from the server's settings. */
export interface GameOptions {
  readonly points?: number | undefined;
  readonly variant?: Variant | undefined;
  readonly turnSeconds?: number | undefined;
  readonly pace?: Pace | undefined;
  readonly stake?: string | undefined;
  /** A host's own JSON, as text. */
  readonly data?: string | undefined;
}

interface Terms {
  readonly points: number;
  readonly variant: Variant;
  readonly pace: Pace;
  readonly stake: string | null;
  readonly fields: GameFields;
}

/** Fixes a new game's terms, which later changes of the settings leave alone. */
export async function resolveTerms(
  tx: GameTransaction,
  action: Action,
  options: GameOptions,
): Promise<Terms> {
  const { settings } = await loadServer(tx, action.place.guildId);
  return {
    points: options.points ?? settings.points ?? DEFAULT_POINTS,
    variant: options.variant ?? 'classic',
    pace: options.pace ?? settings.pace,
    stake: options.stake ?? null,
    fields: newGameFields({
      id: action.id,
      place: action.place,
      language: nearestLanguage(settings.language ?? action.locale),
      turnSeconds: options.turnSeconds ?? settings.turnSeconds ?? tx.referee.turnSeconds,
      clockSkew: action.clockSkew,
    }),
  };
}

export function newGameFields(
  given: Pick<GameFields, 'id' | 'place' | 'language' | 'turnSeconds' | 'clockSkew'>,
): GameFields {
  return {
    version: 0,
    ...NO_MESSAGES,
    names: {},
    recentActions: [],
    keptBriefly: false,
    endedAt: null,
    ...given,
  };
}

/** Once a tournament or an arena has begun, a host who is losing must not be able to call it off. */
export function refuseUnlessInCharge(
  { phase, hostId }: { phase: string; hostId: string | null },
  { userId, canManageServer }: Action,
): Refusal | undefined {
  if (canManageServer) return undefined;
  if (phase === 'playing') return { refused: 'managerOnly' };
  return userId === hostId ? undefined : { refused: 'hostOnly' };
}
