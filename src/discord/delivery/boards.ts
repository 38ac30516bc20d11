import { kindOf, stillIdle } from '../../referee/actions/kinds.js';
import type { Game } from '../../referee/documents/game.js';
import type { SentMessage, SentReminder } from '../../referee/documents/messages.js';
import type { Outcome } from '../../referee/game/commit.js';
import type { Referee } from '../../referee/game/referee.js';
import { boardView, privateBoardView } from '../views/board.js';
import type { LocalizerFor } from '../views/localizer.js';
import type { Message } from '../views/message.js';
import { linkTo } from '../views/parts.js';
import { movedView, reminderView } from '../views/pings.js';

/** A message that shows a game's state: its public board, a player's private one, or a reminder. */
export interface Board {
  /** The same for every token of one message. */
  readonly key: string;
  readonly message: SentMessage;
  /** Who is shown the round by it. That is nobody for a reminder, or for a link to the board. */
  readonly shownTo: 'everyone' | BoardOwner | 'nobody';
  /** Null means that the message is to be deleted. */
  draw(game: Game): Message | null;
}

/** The one person who sees a private board. */
export interface BoardOwner {
  readonly userId: string;
  readonly locale: string;
}

/** What it takes to draw a game. */
export interface ViewTools {
  readonly referee: Referee;
  readonly localizerFor: LocalizerFor;
}

/** Every message that has to follow the game. */
export function boardsOf(tools: ViewTools, game: Game): Board[] {
  return [
    ...(game.board ? [publicBoard(tools, game.board)] : []),
    ...Object.entries(game.privateBoards).flatMap(([userId, { locale, newer, ...last }]) =>
      (newer ? [last, newer] : [last]).map((message) => privateBoard(tools, message, { userId, locale })),
    ),
    ...game.reminders.map((reminder) => reminderBoard(tools, reminder)),
  ];
}

export function publicBoard(tools: ViewTools, message: SentMessage): Board {
  return {
    key: keyOfMessage(message),
    message,
    shownTo: 'everyone',
    draw: (game) => drawPublic(tools, game),
  };
}

export function privateBoard(
  tools: ViewTools,
  message: SentMessage,
  owner: BoardOwner,
  outcome?: Outcome,
): Board {
  return {
    key: keyOfMessage(message),
    message,
    shownTo: owner,
    draw: (game) => drawPrivate(tools, game, owner, outcome),
  };
}

/** A public board that a newer post has replaced. */
export function movedBoard({ localizerFor }: ViewTools, message: SentMessage): Board {
  return {
    key: keyOfMessage(message),
    message,
    shownTo: 'nobody',
    draw: ({ language, place, board }) => movedView(localizerFor(language), place, board?.messageId ?? null),
  };
}

/** A reminder names those who have yet to move, and goes when nobody is left. */
function reminderBoard({ localizerFor }: ViewTools, reminder: SentReminder): Board {
  const { message, deadline } = reminder;
  return {
    key: keyOfMessage(message),
    message,
    shownTo: 'nobody',
    draw(game) {
      const userIds = stillIdle(game, reminder).map(({ userId }) => userId);
      const link = linkTo(game.place, game.board?.messageId ?? null);
      return userIds.length === 0 ? null : reminderView(localizerFor(game.language), link, userIds, deadline);
    },
  };
}

export function drawPublic(
  { referee, localizerFor }: ViewTools,
  game: Game,
  pings?: readonly string[],
): Message {
  return boardView(localizerFor(game.language), kindOf(game).toPublic(referee, game), pings);
}

/** The owner's last action has a line on their board, until the game moves on. */
export function drawPrivate(
  { referee, localizerFor }: ViewTools,
  game: Game,
  { userId, locale }: BoardOwner,
  outcome?: Outcome,
): Message {
  const kind = kindOf(game);
  const { stale, notice } = outcome?.game.version === game.version ? outcome : {};
  const viewer = { userId, hiddenMove: kind.hiddenMove(game, userId), stale, notice };
  return privateBoardView(localizerFor(locale), kind.toPublic(referee, game), viewer);
}

export function keyOfMessage({ messageId, token }: SentMessage): string {
  return messageId ?? token;
}
