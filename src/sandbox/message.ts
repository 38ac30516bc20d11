import { type Button, type Component, flatten } from './components.js';
import { ComponentType } from './constants.js';
import type { Place, User } from './people.js';

export interface Upload {
  readonly filename: string;
  readonly contentType: string;
  readonly data: Uint8Array;
}

export interface Attachment extends Upload {
  readonly id: string;
}

/** The part of a message that the bot writes. */
export interface Contents {
  readonly flags: number;
  readonly content: string;
  readonly components: readonly Component[];
  readonly attachments: readonly Attachment[];
}

/** The interaction that a message answers or follows. */
export interface Origin {
  readonly id: string;
  readonly type: number;
  readonly user: User;
  /** As in `rps start`; a press has none. */
  readonly command?: string;
}

/** A message at one moment. An edit makes a new object, so an old one is a stale copy that can be pressed. */
export interface Message extends Contents {
  readonly id: string;
  readonly place: Place;
  /** A message that was posted by the channel route has none. */
  readonly origin: Origin | undefined;
  /** Private to `origin.user`. */
  readonly private: boolean;
  /** The ids of the users and roles that it notified when it was made, and `everyone` if it notified all. */
  readonly pinged: readonly string[];
  readonly edits: number;
}

/** All the text of a message, a block a line, without its buttons' labels. */
export function textOf({ content, components }: Contents): string {
  const blocks = flatten(components).filter((component) => component.type === ComponentType.text);
  return [content, ...blocks.map((block) => block.content)].filter(Boolean).join('\n');
}

export function buttonsOf({ components }: Contents): Button[] {
  return flatten(components).filter((component) => component.type === ComponentType.button);
}

export function isVisibleTo(message: Message, user: User): boolean {
  return !message.private || message.origin?.user.id === user.id;
}
