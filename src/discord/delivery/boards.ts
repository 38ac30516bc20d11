import type { GameUpdate } from '../../referee/actions/game-update.js';
import type { BoardMessage } from '../../referee/documents/game-fields.js';
import type { Action } from '../../referee/game/referee.js';
import { boardView, privateBoardView } from '../views/board.js';
import type { LocalizerFor } from '../views/localizer.js';
import type { Message } from '../views/message.js';

/** One of the messages that show a game. */
export interface Board {
  readonly queueKey: string;
  /** Null for a public board. */
  readonly userId: string | null;
  message(update: GameUpdate): BoardMessage | null | undefined;
  draw(localizerFor: LocalizerFor, update: GameUpdate): Message;
}

export function publicBoard(gameId: string): Board {
  return {
    queueKey: gameId,
    userId: null,
    message: (update) => update.board,
    draw: (localizerFor, { game }) => boardView(localizerFor(game.language), game),
  };
}

function privateBoard(gameId: string, userId: string, locale: string): Board {
  return {
    queueKey: `${gameId}:${userId}`,
    userId,
    message: (update) => update.privateBoards[userId],
    draw: (localizerFor, update) =>
      privateBoardView(localizerFor(locale), update.game, {
        userId,
        hiddenMove: update.hiddenMove(userId),
        ...(update.actorId === userId && { stale: update.stale, notice: update.notice }),
      }),
  };
}

/** The public board, and the private ones if the game has changed. */
export function boardsToEdit({ game, changed, privateBoards }: GameUpdate): Board[] {
  const privateOnes = Object.entries(changed ? privateBoards : {});
  return [
    publicBoard(game.id),
    ...privateOnes.map(([userId, { locale }]) => privateBoard(game.id, userId, locale)),
  ];
}

export function boardToAnswerOn(
  { userId, locale, pressed }: Action,
  { game, board, answerOn }: GameUpdate,
): Board {
  if (answerOn === 'private board') return privateBoard(game.id, userId, locale);
  const isOldPost =
    answerOn === 'pressed board' && board?.messageId && board.messageId !== pressed?.messageId;
  return { ...publicBoard(game.id), ...(isOldPost && { queueKey: `${game.id}:${pressed?.messageId}` }) };
}
