import type { Action, Player, Snapshot } from '../protocol.js';
import { askForPlayer } from './add-player.js';
import { createComposer } from './composer.js';
import { act, watch } from './connection.js';
import { button, h } from './dom.js';
import { createFeed } from './feed.js';
import type { Reader } from './markdown.js';
import { createToolbar } from './toolbar.js';

/** What the views of one page share. */
export interface Page {
  /** By player id: how many of their pings have been on screen. */
  readonly pingsSeen: Map<string, number>;
  /** Told of each snapshot, and of a lost connection. */
  updated(snapshot: Snapshot | undefined): void;
}

export interface View {
  readonly element: HTMLElement;
  /** Redraws the list of players, whose pings another view may have read. */
  refresh(): void;
}

/** One player's view of the channel. */
export function createView(firstSeat: number, page: Page): View {
  let seat = firstSeat;
  let latest: Snapshot | undefined;
  let greeted = '';
  const actAs = (action: Action) => act(seat, action);

  const greeting = h('div', { class: 'greeting' });
  const feed = createFeed(greeting);
  const composer = createComposer(`suggestions-${firstSeat}`, (action) => {
    if (action.type === 'send') feed.scrollToEnd();
    return actAs(action);
  });
  const toolbar = createToolbar({
    switchTo,
    addPlayer: () => askForPlayer(latest?.players ?? [], switchTo),
    setLanguage: (locale) => void actAs({ type: 'language', locale }),
    unreadPings: ({ id, pings }) => pings - (page.pingsSeen.get(id) ?? 0),
  });
  const element = h('section', { class: 'view' }, toolbar.element, feed.element, composer.element);
  let stopWatching = watch(seat, show);

  function switchTo(next: number): void {
    seat = next;
    stopWatching();
    stopWatching = watch(seat, show);
    composer.clear();
    feed.scrollToEnd();
  }

  function show(snapshot: Snapshot | undefined): void {
    const viewer = snapshot?.players[snapshot.seat];
    if (snapshot && snapshot.seat !== seat) switchTo(snapshot.seat);
    if (snapshot && viewer) {
      latest = snapshot;
      const people = [...snapshot.players, snapshot.bot];
      const reader: Reader = {
        locale: viewer.locale,
        nameOf: (userId) => people.find(({ id }) => id === userId)?.name ?? 'unknown-user',
        type: composer.type,
        jumpTo: feed.jumpTo,
      };
      // At phone width the second view is not displayed, and reads nothing.
      if (element.offsetParent) page.pingsSeen.set(viewer.id, viewer.pings);
      element.ariaLabel = `${viewer.name}’s view`;
      composer.label(viewer.name);
      greet(snapshot, viewer);
      feed.show({ snapshot, reader, act: actAs });
    }
    page.updated(snapshot);
  }

  function greet({ starters, players, bot }: Snapshot, viewer: Player): void {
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
    refresh() {
      const viewer = latest?.players[latest.seat];
      if (latest && viewer) toolbar.show(latest, viewer);
    },
  };
}
