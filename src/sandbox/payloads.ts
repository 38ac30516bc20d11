// The sandbox's own records, in the shapes that Discord sends, less the fields that nothing here reads.
import { Install } from './constants.js';
import { timeOf } from './ids.js';
import type { Message } from './message.js';
import { appPermissions, contextOf, memberPermissions, type Place, type Role, type User } from './people.js';
import type { InteractionRecord, State } from './state.js';

const CHANNEL_TYPES = {
  channel: 0,
  'bot-dm': 1,
  dm: 1,
  'group-dm': 3,
  thread: 11,
  'private-thread': 12,
} as const;

export function userJson({ id, username, name, bot }: User): object {
  const identity = bot ? { username: name, global_name: null, bot } : { username, global_name: name || null };
  return { id, ...identity, discriminator: '0', avatar: null };
}

export function memberJson(user: User, place: Place): object {
  return {
    permissions: String(memberPermissions(user, place)),
    roles: [],
    nick: user.nick ?? null,
    joined_at: '2024-06-01T00:00:00.000Z',
    communication_disabled_until: user.timedOutUntil ? new Date(user.timedOutUntil).toISOString() : null,
    flags: 0,
  };
}

export function roleJson({ id, name, permissions, managed, position }: Role): object {
  return { id, name, permissions: String(permissions), managed, position };
}

export function applicationJson({ bot, application }: State): object {
  return {
    id: bot.id,
    name: bot.name,
    integration_types_config: Object.fromEntries(application.integrationTypes.map((type) => [type, {}])),
    interactions_endpoint_url: application.interactionsEndpointUrl,
  };
}

export function messageJson({ bot }: State, message: Message): object {
  const { id, place, flags, content, components } = message;
  return {
    id,
    channel_id: place.id,
    author: userJson(bot),
    timestamp: new Date(timeOf(id)).toISOString(),
    edited_timestamp: null,
    flags,
    content,
    components,
    attachments: message.attachments.map(({ id, filename }) => ({ id, filename })),
  };
}

export function interactionJson(state: State, record: InteractionRecord, data: object): object {
  const { origin, token, place, pressed } = record;
  const { id, type, user } = origin;
  const others = place.recipients?.filter((other) => other.id !== user.id);
  const recipients = place.guildId ? undefined : others?.map(userJson);
  const owners = place.userInstalled
    ? { [Install.user]: user.id }
    : { [Install.server]: place.guildId ?? '0' };
  const sender = place.guildId
    ? { guild_id: place.guildId, member: { ...memberJson(user, place), user: userJson(user) } }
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
    channel: { id: place.id, type: CHANNEL_TYPES[place.kind], guild_id: place.guildId, recipients },
    context: contextOf(place),
    locale: user.locale,
    app_permissions: String(appPermissions(place)),
    authorizing_integration_owners: owners,
    entitlements: [],
  };
}
