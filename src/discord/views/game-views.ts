import type { APIContainerComponent } from 'discord.js';
import type { News } from '../../referee/documents/outbox.js';
import type { Outcome } from '../../referee/game/commit.js';
import type { PublicGame } from '../../referee/game/public-game.js';
import type { Move } from '../../rules/variants.js';
import type { Localizer } from './localizer.js';
import type { Message, PlainMessage } from './message.js';
import type { Viewer } from './viewer.js';

/** How one kind of game looks in Discord. */
export interface GameViews<G extends PublicGame> {
  /** With a viewer, it is that player's private board. */
  board(localizer: Localizer, game: G, viewer?: Viewer): APIContainerComponent;
  readonly hasPublicBoard: boolean;
  /** The game in a few words, for a list. */
  title(localizer: Localizer, game: G): string;
  /** The id of a button that plays this move, for a kind that does not use the usual move buttons. */
  moveButtonId?(game: G, move: Move): string;
  /** The first post of a game that begins with a ping. */
  firstPing?(localizer: Localizer, game: G, pings: readonly string[]): PlainMessage;
  news?(localizer: Localizer, game: G, news: NewsToWord): PlainMessage;
  /** Where hundreds press one board, an action is answered with a private sentence instead of a redraw. */
  shortAnswer?(localizer: Localizer, outcome: Omit<Outcome, 'game'>): Message | undefined;
}

/** An entry of the outbox, with a link to the game's public board. */
export interface NewsToWord extends Pick<News, 'about' | 'userIds'> {
  readonly link: string;
}
