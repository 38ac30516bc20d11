import { type APIMessageTopLevelComponent, MessageFlags, type RawFile } from 'discord.js';

/** What a view makes. */
export interface Message {
  readonly components: APIMessageTopLevelComponent[];
  /** Whom to ping, if this is sent as a new message. Every other mention stays silent. */
  readonly pings?: readonly string[] | undefined;
  /** The score image, which a component shows by its name. */
  readonly picture?: { readonly name: string; readonly png: Buffer };
}

export interface Payload {
  readonly data: object;
  readonly files: RawFile[];
}

/** Discord forgets `allowed_mentions` between writes, so every write says it again. */
export function toPayload({ components, pings = [], picture }: Message, isPrivate = false): Payload {
  return {
    data: {
      flags: MessageFlags.IsComponentsV2 | (isPrivate ? MessageFlags.Ephemeral : 0),
      components,
      allowed_mentions: pings.length > 0 ? { parse: [], users: pings } : { parse: [] },
      ...(picture && { attachments: [{ id: '0', filename: picture.name }] }),
    },
    files: picture ? [{ name: picture.name, data: picture.png, contentType: 'image/png' }] : [],
  };
}
