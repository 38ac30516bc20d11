import type { Button, Component, Picture } from '../../sandbox/components.js';
import { ButtonStyle, ComponentType } from '../../sandbox/constants.js';
import type { BotMessage } from '../protocol.js';
import { button, h } from './dom.js';
import { link, type MarkdownContext, markdown } from './markdown.js';

export interface MessageContext {
  readonly reader: MarkdownContext;
  readonly files: BotMessage['files'];
  press(customId: string): Promise<void>;
}

const STYLE_NAMES = new Map<number, string>(
  Object.entries(ButtonStyle).map(([name, style]) => [style, name]),
);

export function drawComponent(component: Component, context: MessageContext): HTMLElement {
  const drawAll = (children: readonly Component[]) => children.map((child) => drawComponent(child, context));
  switch (component.type) {
    case ComponentType.text:
      return markdown(component.content, context.reader);
    case ComponentType.button:
      return drawButton(component, context);
    case ComponentType.row:
      return h('div', { class: 'row' }, ...drawAll(component.components));
    case ComponentType.thumbnail:
      return h('div', { class: 'thumbnail' }, drawPicture(component, context));
    case ComponentType.gallery:
      return h('div', { class: 'gallery' }, ...component.items.map((item) => drawPicture(item, context)));
    case ComponentType.separator:
      return h('hr', {
        class: component.spacing === 2 && 'large',
        'data-blank': component.divider === false,
      });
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
  { style, label, emoji, custom_id, url, disabled }: Button,
  context: MessageContext,
): HTMLElement {
  const face = [
    // Beside a label the emoji is decoration, and the button's name is the label alone.
    emoji ? h('span', { class: 'emoji', 'aria-hidden': Boolean(label) && 'true' }, emoji.name) : undefined,
    label ? h('span', {}, label) : undefined,
  ];
  if (url && !disabled) {
    return link(url, 'button secondary', context.reader, ...face, h('span', { 'aria-hidden': 'true' }, '↗'));
  }
  const className = `button ${url ? 'secondary' : STYLE_NAMES.get(style)}`;
  const element = button({ class: className, disabled: disabled ?? false }, press, ...face);
  async function press(): Promise<void> {
    if (element.ariaBusy === 'true') return;
    element.ariaBusy = 'true';
    await context.press(custom_id ?? '');
    element.ariaBusy = null;
  }
  return element;
}

/** The page loads nothing from elsewhere, so a picture on the web is shown by its description. */
function drawPicture({ media, description }: Picture, { files }: MessageContext): HTMLElement {
  const src = files[media.url];
  return src
    ? h('img', { src, alt: description ?? '' })
    : h('span', { class: 'absent' }, description ?? media.url);
}
