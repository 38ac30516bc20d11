import { NOT_RUNNING } from './connection.js';
import { find } from './dom.js';
import { wireThemeButton } from './theme.js';
import { tickCountdowns } from './time.js';
import { createView, type Page } from './view.js';

const page: Page = {
  pingsSeen: new Set(),
  updated(snapshot) {
    find('#offline', HTMLElement).hidden = snapshot !== undefined;
    if (!snapshot) return;
    for (const error of document.querySelectorAll('.error')) {
      if (error.textContent === NOT_RUNNING) error.textContent = '';
    }
    document.title = `${snapshot.bot.name} demo`;
    find('h1', HTMLElement).textContent = snapshot.bot.name;
    for (const view of views) view.refresh();
  },
};

const views = [createView(0, page), createView(1, page)] as const;
find('main', HTMLElement).append(...views.map(({ element }) => element));
wireThemeButton(find('#theme', HTMLButtonElement));
setInterval(tickCountdowns, 1000);

views[0].focusMessageBox();
// As in Discord, a command can be started from anywhere. The key itself then lands in the box.
document.addEventListener('keydown', ({ key, target }) => {
  if (key !== '/' || !(target instanceof Element) || target.closest('input, dialog')) return;
  (views.find(({ element }) => element.contains(target)) ?? views[0]).focusMessageBox();
});
