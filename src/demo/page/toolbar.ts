import type { Player, Snapshot } from '../protocol.js';
import { avatar, button, h, syncChildren } from './dom.js';

interface Controls {
  switchTo(playerIndex: number): void;
  addPlayer(): void;
  setLanguage(locale: string): void;
  unreadPings(player: Player): number;
}

export interface Toolbar {
  readonly element: HTMLElement;
  show(snapshot: Snapshot, viewer: Player): void;
}

/** Whose view this is, the other players to switch to, and the viewer's language. */
export function createToolbar(controls: Controls): Toolbar {
  const tabs = h('div', { class: 'players', role: 'group', 'aria-label': 'View as' });
  const add = button({ class: 'quiet add', 'aria-label': 'Add a player' }, controls.addPlayer, '+ Add');
  const title = h('h2');
  const tags = h('span', { class: 'tags' });
  const language = h('select', {});
  language.addEventListener('change', () => controls.setLanguage(language.value));
  const buttons: HTMLElement[] = [];
  let shownIndex: number | undefined;

  function drawTab(player: Player, playerIndex: number, chosen: boolean): HTMLElement {
    buttons[playerIndex] ??= button({}, () => controls.switchTo(playerIndex));
    const tab = buttons[playerIndex];
    const unread = controls.unreadPings(player);
    tab.ariaPressed = String(chosen);
    tab.ariaLabel = unread > 0 ? `${player.name}, pinged` : player.name;
    tab.replaceChildren(avatar(player.name, playerIndex), h('span', { class: 'name' }, player.name));
    if (unread > 0) tab.append(h('span', { class: 'badge' }, String(unread)));
    return tab;
  }

  return {
    element: h('header', { class: 'toolbar' }, h('div', {}, tabs, add), h('div', {}, title, tags, language)),
    show(snapshot, viewer) {
      syncChildren(
        tabs,
        snapshot.players.map((player, playerIndex) =>
          drawTab(player, playerIndex, playerIndex === snapshot.playerIndex),
        ),
      );
      if (shownIndex !== snapshot.playerIndex)
        buttons[snapshot.playerIndex]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      shownIndex = snapshot.playerIndex;
      title.replaceChildren(
        h('b', {}, '# general'),
        h('span', { class: 'wide-only' }, ` as ${viewer.name} sees it`),
      );
      const labels = viewer.managesServer ? [...viewer.roles, 'Manage Server'] : viewer.roles;
      tags.replaceChildren(...labels.map((label) => h('span', { class: 'tag' }, label)));
      if (language.length === 0) {
        const offered = Object.entries(snapshot.languages);
        language.append(...offered.map(([value, name]) => h('option', { value, lang: value }, name)));
      }
      language.ariaLabel = `Language of ${viewer.name}`;
      language.value = viewer.locale;
    },
  };
}
