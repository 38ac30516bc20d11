import type { PublicGame } from '../../referee/game/public-game.js';
import type { GameUpdate } from '../../referee/game/transaction.js';
import { emojiOf } from '../../rules/variants.js';
import { moveInSentence } from '../../text/game-words.js';
import { challengeContainer } from './challenge.js';
import { lobbyContainer } from './lobby.js';
import type { Localizer } from './localizer.js';
import { matchContainer } from './match.js';
import type { Message } from './message.js';
import { text } from './parts.js';
import { bracketContainer } from './tournament.js';

export function boardView(localizer: Localizer, game: PublicGame): Message {
  if (game.kind === 'tournament') {
    return {
      components: [
        game.bracket.stages.length > 0 ? bracketContainer(localizer, game) : lobbyContainer(localizer, game),
      ],
    };
  }
  const played = game.phase === 'playing' || game.phase === 'over';
  return { components: [played ? matchContainer(localizer, game) : challengeContainer(localizer, game)] };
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
    ownMove && `${emojiOf(ownMove)} ${t('board.yourMove', { move: moveInSentence(t, ownMove) })}`,
  ];
  const { components } = boardView(localizer, game);
  return { components: lines.some(Boolean) ? [...components, text(...lines)] : components };
}
