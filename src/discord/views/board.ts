import type { PublicGame } from '../../referee/public-game.js';
import type { Report } from '../../referee/table.js';
import type { Message } from '../message.js';
import type { Voice } from '../voice.js';
import { challengeCard } from './challenge.js';
import { lobbyCard } from './lobby.js';
import { matchCard } from './match.js';
import { EMOJI, text } from './parts.js';
import { bracketCard } from './tournament.js';

export function boardView(voice: Voice, game: PublicGame): Message {
  if (game.kind === 'tournament') {
    return {
      components: [game.bracket.stages.length > 0 ? bracketCard(voice, game) : lobbyCard(voice, game)],
    };
  }
  const played = game.phase === 'playing' || game.phase === 'over';
  return { components: [played ? matchCard(voice, game) : challengeCard(voice, game)] };
}

/** The same board for one player, with a line under it on what became of their action. */
export function privateBoardView(voice: Voice, { game, stale, ownMove }: Report, note?: string): Message {
  const { t } = voice;
  const lines = [
    stale ? stale !== 'over' && game.endedAt === null && t('board.notCounted') : note,
    ownMove && `${EMOJI[ownMove]} ${t('board.yourMove', { move: t(`moves.${ownMove}.inline`) })}`,
  ];
  const { components } = boardView(voice, game);
  return { components: lines.some(Boolean) ? [...components, text(...lines)] : components };
}
