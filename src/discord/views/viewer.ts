import type { Change } from '../../referee/game/commit.js';
import { emojiOf, type Move } from '../../rules/variants.js';
import { moveInSentence } from '../../text/game-words.js';
import type { Localizer } from './localizer.js';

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
  const { t } = localizer;
  const { hiddenMove, stale } = viewer;
  if (hiddenMove)
    return `${emojiOf(hiddenMove)} ${t('board.yourMove', { move: moveInSentence(t, hiddenMove) })}`;
  const fallback = otherwise ?? (stale ? `⌛ ${t('board.tooLate')}` : `👇 ${t('board.pick')}`);
  return noticeLine(localizer, viewer) ?? fallback;
}
