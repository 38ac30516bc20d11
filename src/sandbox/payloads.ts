// The sandbox's own records, in the shapes that Discord sends.
import { Install } from './constants.js';
import { UPLOAD_LIMIT_BYTES } from './contents.js';
import { timeOf } from './ids.js';
import type { Message } from './message.js';
import { appPermissions, contextOf, memberPermissions, type Place, type User } from './people.js';
import type { InteractionRecord, State } from './state.js';

const CHANNEL_TYPES = { channel: 0, 'bot-dm': 1, dm: 1, thread: 11 } as const;
const REPLY = 19;
const COMMAND_REPLY = 20;

export function userJson({ id, name, bot }: User): object {
  const identity = bot
    ? { username: name, global_name: null, bot }
    : { username: name.toLowerCase(), global_name: name };
  return { id, ...identity, discriminator: '0', avatar: null };
}

export function memberJson(user: User, place: Place): object {
  const permissions = String(memberPermissions(user, place));
  return { permissions, roles: [], nick: null, joined_at: '2024-06-01T00:00:00.000Z', flags: 0 };
}

export function guildJson(id: string): object {
  const everyone = { id, name: '@everyone', permissions: '0', position: 0 };
  return { id, name: 'Sandbox', unavailable: false, roles: [everyone], channels: [], members: [] };
}

export function applicationJson({ bot, application }: State): object {
  return {
    id: bot.id,
    name: bot.name,
    description: '',
    icon: null,
    flags: 0,
    bot: userJson(bot),
    bot_public: true,
    bot_require_code_grant: false,
    integration_types_config: Object.fromEntries(application.integrationTypes.map((type) => [type, {}])),
    interactions_endpoint_url: application.interactionsEndpointUrl,
  };
}

function integrationOwners(user: User, place: Place): object {
  return place.userInstalled ? { [Install.user]: user.id } : { [Install.server]: place.guildId ?? '0' };
}

export function messageJson({ bot }: State, message: Message): object {
  const { id, place, origin, flags, content, embeds, components } = message;
  return {
    id,
    type: origin.command === undefined ? REPLY : COMMAND_REPLY,
    channel_id: place.id,
    author: userJson(bot),
    application_id: bot.id,
    webhook_id: bot.id,
    timestamp: new Date(timeOf(id)).toISOString(),
    edited_timestamp: null,
    flags,
    content,
    embeds,
    components,
    attachments: message.attachments.map(({ id, filename, description, contentType, data }) => {
      const url = `attachment://${filename}`;
      return { id, filename, description, content_type: contentType, size: data.length, url, proxy_url: url };
    }),
    mentions: [],
    mention_roles: [],
    mention_everyone: false,
    pinned: false,
    tts: false,
    interaction_metadata: {
      id: origin.id,
      type: origin.type,
      user: userJson(origin.user),
      authorizing_integration_owners: integrationOwners(origin.user, place),
    },
  };
}

export function interactionJson(state: State, record: InteractionRecord, data: object): object {
  const { origin, token, place, pressed } = record;
  const { id, type, user } = origin;
  const sender = place.guildId
    ? {
        guild_id: place.guildId,
        guild: { id: place.guildId, locale: place.guildLocale, features: [] },
        guild_locale: place.guildLocale,
        member: { ...memberJson(user, place), user: userJson(user) },
      }
    : { user: userJson(user) };
  return {
    id,
    type,
    token,
    data,
    ...sender,
    message: pressed && messageJson(state, pressed),
    version: 1,
    application_id: state.bot.id,
    channel_id: place.id,
    channel: { id: place.id, type: CHANNEL_TYPES[place.kind], guild_id: place.guildId },
    context: contextOf(place),
    locale: user.locale,
    app_permissions: String(appPermissions(place)),
    authorizing_integration_owners: integrationOwners(user, place),
    attachment_size_limit: UPLOAD_LIMIT_BYTES,
    entitlements: [],
  };
}
