import type { News } from '../../referee/documents/outbox.js';
import type { Change, Outcome } from '../../referee/game/commit.js';
import type { PublicGame } from '../../referee/game/public-game.js';
import type { Move } from '../../rules/variants.js';
import { moveInSentence } from '../../text/game-words.js';
import type { Localizer } from './localizer.js';
import type { Message, PlainMessage } from './message.js';
import type { Container } from './parts.js';

/** How one kind of game looks in Discord. */
export interface GameViews<G extends PublicGame> {
  /** With a viewer, it is that player's private board. */
  board(localizer: Localizer, game: G, viewer?: Viewer): Container;
  readonly hasPublicBoard: boolean;
  /** True if nobody plays on the public board, so that an onlooker's `/rps board` may move it. */
  readonly isPostedForOnlookers?: boolean;
  /** The game in a few words, for a list. */
  title(localizer: Localizer, game: G): string;
  /** The id of a button that plays this move, for a kind that does not use the usual move buttons. */
  moveButtonId?(game: G, move: Move): string;
  /** The first post of a game that begins with a ping. */
  firstPing?(localizer: Localizer, game: G, pings: readonly string[]): PlainMessage;
  news?(localizer: Localizer, game: G, news: NewsToWord): PlainMessage;
  /** The news whose message becomes the public board, so that the buttons are not left above the pings. */
  readonly postedAnewFor?: readonly News['about'][];
  /** Where hundreds press one board, an action is answered with a private sentence instead of a redraw. */
  crowdReply?(localizer: Localizer, outcome: Omit<Outcome, 'game'>): Message | undefined;
}

/** An entry of the outbox, with a link to the game's public board. */
export interface NewsToWord extends Pick<News, 'about' | 'userIds'> {
  readonly link: string;
  /** True if that board can no longer be edited, and so may contradict the news. */
  readonly isBoardLost: boolean;
}

/** The one reader of a private board, and what became of their last action. */
export interface Viewer extends Pick<Change, 'notice'> {
  readonly stale?: Change['stale'];
  readonly userId: string;
  readonly hiddenMove?: Move | undefined;
}

/** What a private board says about its reader's last action, if anything. */
export function noticeLine({ t }: Localizer, viewer: Viewer | undefined): string | undefined {
  return viewer?.notice && t(`notices.${viewer.notice}`);
}

/** The line above a private board's move buttons. There always is one, and it is short enough not to wrap. */
export function statusLine(localizer: Localizer, viewer: Viewer, otherwise?: string): string {
  const { t, emojiOf } = localizer;
  const { hiddenMove, stale } = viewer;
  if (hiddenMove)
    return `${emojiOf(hiddenMove)} ${t('board.yourMove', { move: moveInSentence(t, hiddenMove) })}`;
  const fallback = otherwise ?? (stale ? `⌛ ${t('board.tooLate')}` : `👇 ${t('board.pick')}`);
  return noticeLine(localizer, viewer) ?? fallback;
}
