import type { Action, BotMessage, Entry, Outcome, Snapshot } from '../protocol.js';
import { drawComponent } from './components.js';
import { avatar, button, type Child, h } from './dom.js';
import { type MarkdownContext, markdown } from './markdown.js';
import { timestamp } from './time.js';

export interface ViewContext {
  readonly snapshot: Snapshot;
  readonly reader: MarkdownContext;
  act(action: Action): Promise<Outcome>;
}

/** What goes inside an entry's article. */
export function drawEntry(entry: Entry, context: ViewContext): Child[] {
  const { snapshot, reader } = context;
  const face = (userId: string) =>
    avatar(
      reader.nameOf(userId),
      snapshot.players.findIndex(({ id }) => id === userId),
    );
  const time = timestamp(entry.time, 't', reader.locale);
  if (entry.kind === 'chat') {
    const byline = h('header', {}, h('b', {}, reader.nameOf(entry.userId)), time);
    return [face(entry.userId), byline, h('div', { class: 'body markdown' }, entry.text)];
  }

  const invocation = entry.kind === 'bot' ? entry.invocation : { userId: entry.userId, command: entry.text };
  const body =
    entry.kind === 'bot'
      ? drawMessage(entry, context)
      : [
          h('p', { class: 'error' }, 'The bot did not respond.'),
          h('p', { class: 'aside' }, 'Only you can see this'),
        ];
  return [
    invocation &&
      h(
        'p',
        { class: 'invocation' },
        face(invocation.userId),
        h('span', {}, h('b', {}, reader.nameOf(invocation.userId)), ' used '),
        h('span', { class: 'command' }, `/${invocation.command}`),
      ),
    avatar(snapshot.bot.name),
    h(
      'header',
      {},
      h('b', {}, snapshot.bot.name),
      h('span', { class: 'tag' }, 'Bot'),
      time,
      entry.kind === 'bot' && entry.pingsViewer && h('span', { class: 'ping-note' }, 'Pinged you'),
    ),
    h('div', { class: 'body stack' }, ...body),
  ];
}

function drawMessage(message: BotMessage, { snapshot, reader, act }: ViewContext): Child[] {
  const { id: messageId, content, components, files } = message;
  const failure = h('p', { class: 'error', role: 'alert' });
  async function attempt(action: Action): Promise<void> {
    failure.textContent = '';
    failure.textContent = (await act(action)).error ?? '';
  }
  const press = (customId: string) => attempt({ type: 'press', messageId, customId });
  const dismiss = button({ class: 'link' }, () => attempt({ type: 'dismiss', messageId }), 'Dismiss');
  return [
    message.loading && h('p', { class: 'thinking' }, `${snapshot.bot.name} is thinking…`),
    content !== '' && markdown(content, reader),
    ...components.map((component) => drawComponent(component, { reader, files, press })),
    failure,
    message.private && h('p', { class: 'aside' }, 'Only you can see this · ', dismiss),
  ];
}
