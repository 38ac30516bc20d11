import { find } from './dom.js';
import { wireThemeButton } from './theme.js';
import { tickCountdowns } from './time.js';
import { createView, type Page } from './view.js';

const page: Page = {
  pingsSeen: new Map(),
  updated(snapshot) {
    find('#offline', HTMLElement).hidden = snapshot !== undefined;
    if (!snapshot) {
      page.pingsSeen.clear();
      return;
    }
    document.title = `${snapshot.bot.name} demo`;
    find('h1', HTMLElement).textContent = snapshot.bot.name;
    for (const view of views) view.refresh();
  },
};

const views = [createView(0, page), createView(1, page)];
find('main', HTMLElement).append(...views.map(({ element }) => element));
wireThemeButton(find('#theme', HTMLButtonElement));
setInterval(tickCountdowns, 1000);
