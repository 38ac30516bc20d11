import type { APIContainerComponent } from 'discord.js';
import type { PublicGame } from '../../referee/game/public-game.js';
import type { Effects } from '../../referee/game/transaction.js';
import { emojiOf, type Move } from '../../rules/variants.js';
import { moveInSentence } from '../../text/game-words.js';
import { challengeContainer } from './challenge.js';
import { lobbyContainer } from './lobby.js';
import type { Localizer } from './localizer.js';
import { matchContainer } from './match.js';
import type { Message } from './message.js';
import { text } from './parts.js';
import { bracketContainer } from './tournament.js';

/** What a private board tells its one reader, beyond what the public board shows. */
interface PrivateNotes extends Pick<Effects, 'stale' | 'gaveUp'> {
  readonly hiddenMove: Move | undefined;
}

export function boardView(localizer: Localizer, game: PublicGame): Message {
  return { components: [containerOf(localizer, game)] };
}

export function privateBoardView(localizer: Localizer, game: PublicGame, notes: PrivateNotes): Message {
  const { t } = localizer;
  const { stale, gaveUp, hiddenMove } = notes;
  const lines = [
    stale && stale !== 'over' && game.endedAt === null && t('board.notCounted'),
    gaveUp && t(`notices.${gaveUp}`),
    hiddenMove && `${emojiOf(hiddenMove)} ${t('board.yourMove', { move: moveInSentence(t, hiddenMove) })}`,
  ];
  const board = containerOf(localizer, game);
  return { components: lines.some(Boolean) ? [board, text(...lines)] : [board] };
}

function containerOf(localizer: Localizer, game: PublicGame): APIContainerComponent {
  switch (game.kind) {
    case 'match': {
      const wasAccepted = game.phase === 'playing' || game.phase === 'over';
      return (wasAccepted ? matchContainer : challengeContainer)(localizer, game);
    }
    case 'tournament':
      return (game.bracket.stages.length > 0 ? bracketContainer : lobbyContainer)(localizer, game);
  }
}
