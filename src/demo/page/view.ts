import type { Action, Player, Snapshot } from '../protocol.js';
import { askForPlayer } from './add-player.js';
import { createComposer } from './composer.js';
import { act, watchPlayer } from './connection.js';
import { button, h } from './dom.js';
import { createFeed } from './feed.js';
import type { MarkdownContext } from './markdown.js';
import { recall, remember } from './storage.js';
import { createToolbar } from './toolbar.js';

/** What the views of one page share. */
export interface Page {
  /** The pings that have been on screen, each as `playerId:messageId`. */
  readonly pingsSeen: Set<string>;
  /** Called with each snapshot, and with `undefined` when the connection is lost. */
  updated(snapshot: Snapshot | undefined): void;
}

export interface View {
  readonly element: HTMLElement;
  /** Redraws the list of players, whose pings another view may have read. */
  refresh(): void;
  focusMessageBox(): void;
}

/** One player's view of the channel. */
export function createView(firstIndex: number, page: Page): View {
  const storageKey = `player-of-view-${firstIndex}`;
  let playerIndex = Number(recall(storageKey)?.match(/^\d+$/)?.[0] ?? firstIndex);
  let latest: Snapshot | undefined;
  let greeted = '';
  const actAs = (action: Action) => act(playerIndex, action);

  const greeting = h('div', { class: 'greeting' });
  const feed = createFeed(greeting);
  const composer = createComposer(`suggestions-${firstIndex}`, (action) => {
    if (action.type === 'send') feed.scrollToEnd();
    return actAs(action);
  });
  const toolbar = createToolbar({
    switchTo,
    addPlayer: () => askForPlayer(latest?.players ?? [], switchTo),
    setLanguage: (locale) => void actAs({ type: 'language', locale }),
    unreadPings: ({ id, pings }) => pings.filter((ping) => !page.pingsSeen.has(`${id}:${ping}`)).length,
  });
  const element = h('section', { class: 'view' }, toolbar.element, feed.element, composer.element);
  let stopWatching = watchPlayer(playerIndex, show);

  function switchTo(next: number): void {
    playerIndex = next;
    remember(storageKey, String(next));
    stopWatching();
    stopWatching = watchPlayer(playerIndex, show);
    composer.clear();
    feed.scrollToEnd();
  }

  function show(snapshot: Snapshot | undefined): void {
    const viewer = snapshot?.players[snapshot.playerIndex];
    // The server answers for another player if ours is gone, as an added one is after a restart.
    if (snapshot && snapshot.playerIndex !== playerIndex) switchTo(firstIndex);
    else if (snapshot && viewer) {
      latest = snapshot;
      const named = [...snapshot.players, snapshot.bot, ...snapshot.roles];
      const reader: MarkdownContext = {
        locale: viewer.locale,
        nameOf: (wanted) => named.find(({ id }) => id === wanted)?.name ?? 'unknown',
        type: composer.type,
        jumpTo: feed.jumpTo,
      };
      // At phone width the second view is not displayed, so its pings stay unread.
      if (element.offsetParent) for (const ping of viewer.pings) page.pingsSeen.add(`${viewer.id}:${ping}`);
      element.ariaLabel = `${viewer.name}’s view`;
      composer.label(viewer.name);
      drawGreeting(snapshot, viewer);
      feed.show({ snapshot, reader, act: actAs });
    }
    page.updated(snapshot);
  }

  function drawGreeting({ starters, players, bot }: Snapshot, viewer: Player): void {
    if (greeted === viewer.name) return;
    greeted = viewer.name;
    const friend = players.find((player) => player !== viewer)?.name;
    const offers = starters.map(({ command, description }) => {
      const text = command.replace('@friend', () => `@${friend}`);
      return button({}, () => composer.send(text), h('b', {}, text), h('span', {}, description));
    });
    greeting.replaceChildren(
      h('h3', {}, `Hello, ${viewer.name}`),
      h('p', {}, `${bot.name} is in this channel. Try one of these, or type / below for all its commands.`),
      h('div', { class: 'starters' }, ...offers),
    );
  }

  return {
    element,
    focusMessageBox: composer.focus,
    refresh() {
      const viewer = latest?.players[latest.playerIndex];
      if (latest && viewer) toolbar.show(latest, viewer);
    },
  };
}
