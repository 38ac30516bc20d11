import { type APIMessageTopLevelComponent, MessageFlags, type RawFile } from 'discord.js';

/** What a view makes. It is a Components V2 message, unless it is a `PlainMessage`. */
export interface Message {
  readonly components: APIMessageTopLevelComponent[];
  /** The score image, which a component shows by its name. */
  readonly picture?: { readonly name: string; readonly png: Buffer };
}

/** Only a plain message may ping, because a phone's notification shows none of a V2 message's text. */
export interface PlainMessage extends Message {
  readonly content: string;
  /** Whom to ping, if this is sent as a new message. Every other mention stays silent. */
  readonly pings: readonly string[];
}

export type Visibility = 'public' | 'private';

export interface Payload {
  readonly data: object;
  readonly files: RawFile[];
}

/** Discord forgets `allowed_mentions` between writes, so every write says it again. */
export function toPayload(message: Message | PlainMessage, as: Visibility | 'edit' = 'public'): Payload {
  const { components, picture } = message;
  const visibility = as === 'private' ? MessageFlags.Ephemeral : 0;
  if ('content' in message) {
    const { content, pings } = message;
    const flags = MessageFlags.SuppressEmbeds | visibility;
    return { data: { flags, content, components, allowed_mentions: { parse: [], users: pings } }, files: [] };
  }
  return {
    data: {
      flags: MessageFlags.IsComponentsV2 | visibility,
      components,
      allowed_mentions: { parse: [] },
      // An edit turns a plain message into a V2 one only if it clears the content.
      ...(as === 'edit' && { content: null }),
      ...(picture && { attachments: [{ id: '0', filename: picture.name }] }),
    },
    files: picture ? [{ name: picture.name, data: picture.png, contentType: 'image/png' }] : [],
  };
}
