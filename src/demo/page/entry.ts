import type { Button, Component, Picture } from '../../sandbox/components.js';
import { ButtonStyle, ComponentType } from '../../sandbox/constants.js';
import type { Action, BotMessage, Entry, Outcome, Snapshot } from '../protocol.js';
import { avatar, button, type Child, h } from './dom.js';
import { type MarkdownContext, markdown } from './markdown.js';
import { timestamp } from './time.js';

export interface ViewContext {
  readonly snapshot: Snapshot;
  readonly reader: MarkdownContext;
  act(action: Action): Promise<Outcome>;
}

interface MessageContext {
  readonly reader: MarkdownContext;
  readonly files: BotMessage['files'];
  press(customId: string): Promise<void>;
}

const STYLE_NAMES = new Map<number, string>(
  Object.entries(ButtonStyle).map(([name, style]) => [style, name]),
);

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

  const { invocation, pingsViewer } = entry;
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
      pingsViewer && h('span', { class: 'ping-note' }, 'Pinged you'),
    ),
    h('div', { class: 'body stack' }, ...drawMessage(entry, context)),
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

function drawComponent(component: Component, context: MessageContext): HTMLElement {
  const drawAll = (children: readonly Component[]) => children.map((child) => drawComponent(child, context));
  switch (component.type) {
    case ComponentType.text:
      return markdown(component.content, context.reader);
    case ComponentType.button:
      return drawButton(component, context);
    case ComponentType.row:
      return h('div', { class: 'row' }, ...drawAll(component.components));
    case ComponentType.gallery:
      return h('div', { class: 'gallery' }, ...component.items.map((item) => drawPicture(item, context)));
    case ComponentType.separator:
      return h('hr');
    case ComponentType.section: {
      const text = h('div', { class: 'stack' }, ...drawAll(component.components));
      return h('div', { class: 'section' }, text, drawComponent(component.accessory, context));
    }
    case ComponentType.container: {
      const element = h('div', { class: 'container stack' }, ...drawAll(component.components));
      const accent = component.accent_color?.toString(16).padStart(6, '0');
      if (accent) element.style.setProperty('--stripe', `#${accent}`);
      return element;
    }
  }
}

function drawButton(
  { style, label, emoji, custom_id, disabled }: Button,
  context: MessageContext,
): HTMLElement {
  const face = [
    // Beside a label the emoji is decoration, and the button's name is the label alone.
    emoji ? h('span', { class: 'emoji', 'aria-hidden': Boolean(label) && 'true' }, emoji.name) : undefined,
    label ? h('span', {}, label) : undefined,
  ];
  const element = button(
    { class: `button ${STYLE_NAMES.get(style)}`, disabled: disabled ?? false },
    press,
    ...face,
  );
  async function press(): Promise<void> {
    if (element.ariaBusy === 'true') return;
    element.ariaBusy = 'true';
    await context.press(custom_id);
    element.ariaBusy = null;
  }
  return element;
}

function drawPicture({ media, description }: Picture, { files }: MessageContext): HTMLElement {
  return h('img', { src: files[media.url], alt: description ?? '' });
}
