import { parse } from 'discord-markdown-parser';
import { button, type Child, h } from './dom.js';
import { timestamp } from './time.js';

/** What a message needs from the view that shows it. */
export interface MarkdownContext {
  readonly locale: string;
  /** The name of a user or role. */
  nameOf(id: string): string;
  /** Puts a command into the message box. */
  type(text: string): void;
  jumpTo(messageId: string): void;
}

type Token = ReturnType<typeof parse>[number];

// The parser has no lists and misses some headings, so we split the blocks and give it only the text inside them.
const BLOCKS = [/^(?<mark>#{1,3}|-#) +(?<line>.+)\n?/, /(?<list>(?:^ *[-*] +.+\n?)+|(?:^ *\d+\. +.+\n?)+)/];
const BLOCK = new RegExp(BLOCKS.map(({ source }) => source).join('|'), 'gm');

const WRAPPERS: Readonly<Record<string, keyof HTMLElementTagNameMap>> = {
  strong: 'strong',
  em: 'em',
  strikethrough: 's',
};

export function markdown(source: string, reader: MarkdownContext): HTMLElement {
  return h('div', { class: 'markdown' }, ...blocks(source.trim(), reader));
}

function blocks(source: string, reader: MarkdownContext): Child[] {
  const children: Child[] = [];
  const paragraph = (text: string) => text !== '' && h('div', {}, ...inline(text, reader));
  let done = 0;
  for (const match of source.matchAll(BLOCK)) {
    const { mark, line = '', list = '' } = match.groups ?? {};
    children.push(paragraph(source.slice(done, match.index)));
    done = match.index + match[0].length;
    if (mark === '-#') children.push(h('small', {}, ...inline(line, reader)));
    else if (mark) children.push(heading(mark.length, inline(line, reader)));
    else children.push(listOf(list.trimEnd().split('\n'), reader));
  }
  return [...children, paragraph(source.slice(done))];
}

/** The page's own headings take the first two levels. */
function heading(level: number, children: Child[]): HTMLElement {
  return h((['h3', 'h4', 'h5'] as const)[level - 1] ?? 'h5', {}, ...children);
}

/** As in Discord, a numbered list counts on from its first number, whatever the later ones say. */
function listOf(lines: readonly string[], reader: MarkdownContext): HTMLElement {
  const items = lines.map((line) => h('li', {}, ...inline(line.replace(/^ *\S+ +/, ''), reader)));
  const [start] = /^\d+/.exec(lines[0]?.trimStart() ?? '') ?? [];
  return start ? h('ol', { start }, ...items) : h('ul', {}, ...items);
}

function inline(source: string, reader: MarkdownContext): Child[] {
  return parse(source, 'extended').map((token) => draw(token, reader));
}

function draw(token: Token, reader: MarkdownContext): Child {
  const children = (): Child[] => token.content.map((child: Token) => draw(child, reader));
  const wrapper = WRAPPERS[token.type];
  if (wrapper) return h(wrapper, {}, ...children());
  switch (token.type) {
    case 'br':
    case 'newline':
      return '\n';
    case 'twemoji':
      return token.name;
    case 'inlineCode':
      return h('code', {}, token.content);
    case 'user':
    case 'role':
      return h('span', { class: 'mention' }, `@${reader.nameOf(token.id)}`);
    case 'channel':
      return h('span', { class: 'mention' }, '#general');
    case 'slashCommand':
      return button({ class: 'mention' }, () => reader.type(`/${token.fullName} `), `/${token.fullName}`);
    case 'timestamp':
      return timestamp(Number(token.timestamp) * 1000, token.format ?? 'f', reader.locale);
    case 'url':
    case 'autolink':
      if (linkedMessage(token.target)) return link(token.target, 'mention', reader, '#general › message');
      return link(token.target, 'link', reader, ...children());
    case 'link':
      return link(token.target, 'link', reader, ...children());
    default:
      return Array.isArray(token.content) ? h('span', {}, ...children()) : token.content;
  }
}

function linkedMessage(url: string): string | undefined {
  return /^https:\/\/discord\.com\/channels\/[^/]+\/\d+\/(\d+)$/.exec(url)?.[1];
}

/** A link to a message stays in the page. One that is not to the web is only text. */
function link(url: string, className: string, reader: MarkdownContext, ...children: Child[]): HTMLElement {
  const messageId = linkedMessage(url);
  if (messageId) return button({ class: className }, () => reader.jumpTo(messageId), ...children);
  if (!/^https?:\/\//.test(url)) return h('span', {}, ...children);
  return h('a', { class: className, href: url, target: '_blank', rel: 'noreferrer' }, ...children);
}
