import type { Variant } from '../../rules/variants.js';
import { nearestLanguage } from '../../text/languages.js';
import type { Game } from '../documents/game.js';
import { loadServer } from '../documents/server.js';
import type { Action } from './referee.js';
import type { GameTransaction } from './transaction.js';

export const DEFAULT_POINTS = 3;

/** What a player asked for. What they left out comes from the server's settings. */
export interface GameOptions {
  readonly points?: number | undefined;
  readonly variant?: Variant | undefined;
  readonly turnSeconds?: number | undefined;
}

interface Terms {
  readonly points: number;
  readonly variant: Variant;
  readonly common: Pick<
    Game,
    'id' | 'place' | 'language' | 'version' | 'turnSeconds' | 'board' | 'lastPass' | 'endedAt'
  >;
}

/** Fixes a new game's terms, which later changes of the settings leave alone. */
export async function agreeTerms(
  { transaction, referee }: GameTransaction,
  action: Action,
  wishes: GameOptions,
): Promise<Terms> {
  const { settings } = await loadServer(transaction, action.place.guildId);
  return {
    points: wishes.points ?? settings.points ?? DEFAULT_POINTS,
    variant: wishes.variant ?? 'classic',
    common: {
      id: action.id,
      place: action.place,
      language: nearestLanguage(settings.language ?? action.locale),
      version: 0,
      turnSeconds: wishes.turnSeconds ?? settings.turnSeconds ?? referee.turnSeconds,
      board: null,
      lastPass: null,
      endedAt: null,
    },
  };
}
