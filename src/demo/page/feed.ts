import type { Entry } from '../protocol.js';
import { button, h, isShown, syncChildren } from './dom.js';
import { drawEntry, type ViewContext } from './entry.js';

const NEAR_THE_END_PX = 60;

export interface Feed {
  readonly element: HTMLElement;
  show(context: ViewContext): void;
  scrollToEnd(): void;
  jumpTo(messageId: string): void;
}

/** A view's messages. It follows the newest unless the reader has scrolled away. */
export function createFeed(greeting: HTMLElement): Feed {
  const log = h('div', { role: 'log', 'aria-label': 'Messages' });
  const contents = h('div', {}, greeting, log);
  const scroller = h('div', { class: 'feed', tabindex: '-1' }, contents);
  const newMessages = button({ class: 'button primary', hidden: true }, scrollToEnd);
  const notice = h('p', { class: 'error', role: 'alert' });
  const element = h(
    'div',
    { class: 'feed-frame' },
    scroller,
    h('div', { class: 'overlay' }, notice, newMessages),
  );
  /** The ids of the messages that arrived while the reader was scrolled away from the end. */
  let unseen: string[] = [];
  let drawn = new Map<string, { article: HTMLElement; version: string }>();
  let following = true;
  let lastTop = 0;

  const follow = () => following && log.hasChildNodes() && scroller.scrollTo({ top: scroller.scrollHeight });
  const resizes = new ResizeObserver(follow);
  resizes.observe(contents);
  resizes.observe(scroller);
  scroller.addEventListener('scroll', () => {
    const { scrollHeight, scrollTop, clientHeight } = scroller;
    // Only scrolling up stops the following, because a growing message also hides the end for a moment.
    following =
      scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX || (following && scrollTop >= lastTop);
    lastTop = scrollTop;
    showUnseen();
  });
  ignoreRepeats(scroller);

  function showUnseen(): void {
    unseen = following ? [] : unseen.filter((id) => drawn.has(id));
    if (unseen.length === 0 && newMessages.matches(':focus')) scroller.focus({ preventScroll: true });
    newMessages.hidden = unseen.length === 0;
    newMessages.textContent = unseen.length === 1 ? '1 new message ↓' : `${unseen.length} new messages ↓`;
  }

  function scrollToEnd(): void {
    following = true;
    notice.textContent = '';
    follow();
    showUnseen();
  }

  function redraw(article: HTMLElement, entry: Entry, context: ViewContext): void {
    const buttons = () => [...article.querySelectorAll<HTMLElement>('a, button')];
    const hadFocus = article.contains(document.activeElement);
    const position = buttons().findIndex((button) => button.matches(':focus'));
    if (position >= 0) article.dataset.focused = buttons()[position]?.textContent ?? '';
    article.replaceChildren(...drawEntry(entry, context).filter(isShown));
    article.classList.toggle('private', entry.kind === 'bot' && entry.private);
    article.classList.toggle('pinged', entry.kind === 'bot' && entry.pingsViewer);
    if (!hadFocus) return;
    // Someone at the keyboard stays on their button, even if it moves or is gone for a while, or else in its place.
    const same = buttons().filter(({ textContent }) => textContent === article.dataset.focused);
    const next = [...same, buttons()[position]].find((button) => button && !button.matches(':disabled'));
    (next ?? article).focus({ preventScroll: true });
  }

  return {
    element,
    show(context) {
      const { entries, playerIndex } = context.snapshot;
      const hadFocus = log.contains(document.activeElement);
      const before = drawn;
      drawn = new Map();
      for (const entry of entries) {
        const old = before.get(entry.id);
        const article = old?.article ?? h('article', { tabindex: '-1' });
        const version = [playerIndex, context.reader.locale, entry.kind === 'bot' && entry.edits].join();
        if (old?.version !== version) redraw(article, entry, context);
        if (!old) unseen.push(entry.id);
        drawn.set(entry.id, { article, version });
      }
      syncChildren(
        log,
        Array.from(drawn.values(), ({ article }) => article),
      );
      if (hadFocus && !log.contains(document.activeElement)) scroller.focus({ preventScroll: true });
      notice.textContent = '';
      follow();
      showUnseen();
    },
    scrollToEnd,
    jumpTo(messageId) {
      const article = drawn.get(messageId)?.article;
      notice.textContent = article ? '' : 'That message is gone.';
      article?.focus({ preventScroll: true });
      article?.scrollIntoView({ block: 'nearest' });
      article?.animate({ backgroundColor: ['var(--accent-wash)', 'transparent'] }, 1500);
    },
  };
}

/**
 * The bot answers so fast that the second click of a double click, or a held Enter, would press whatever
 * button the redrawn message has in that spot.
 */
function ignoreRepeats(element: HTMLElement): void {
  const ignore = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  element.addEventListener('click', (event) => event.detail > 1 && ignore(event), { capture: true });
  element.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event));
}
