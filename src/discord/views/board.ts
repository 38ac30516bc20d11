import type { PublicGame } from '../../referee/game/public-game.js';
import type { GameUpdate } from '../../referee/game/transaction.js';
import { challengeCard } from './challenge.js';
import { lobbyCard } from './lobby.js';
import type { Localizer } from './localizer.js';
import { matchCard } from './match.js';
import type { Message } from './message.js';
import { EMOJI, text } from './parts.js';
import { bracketCard } from './tournament.js';

export function boardView(localizer: Localizer, game: PublicGame): Message {
  if (game.kind === 'tournament') {
    return {
      components: [
        game.bracket.stages.length > 0 ? bracketCard(localizer, game) : lobbyCard(localizer, game),
      ],
    };
  }
  const played = game.phase === 'playing' || game.phase === 'over';
  return { components: [played ? matchCard(localizer, game) : challengeCard(localizer, game)] };
}

/** The same board for one player, with a line under it on what became of their action. */
export function privateBoardView(
  localizer: Localizer,
  { game, stale, ownMove }: GameUpdate,
  note?: string,
): Message {
  const { t } = localizer;
  const lines = [
    stale ? stale !== 'over' && game.endedAt === null && t('board.notCounted') : note,
    ownMove && `${EMOJI[ownMove]} ${t('board.yourMove', { move: t(`moves.${ownMove}.inline`) })}`,
  ];
  const { components } = boardView(localizer, game);
  return { components: lines.some(Boolean) ? [...components, text(...lines)] : components };
}
