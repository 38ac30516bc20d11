import {
  type APIInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
  SnowflakeUtil,
} from 'discord.js';
import { SECOND } from '../../base/time.js';
import type { Action } from '../../referee/game/referee.js';
import { routeOf } from '../gateway/shards.js';

/** More than this between Discord's stamp and our clock is taken for a wrong clock, not a slow network. */
const LONGEST_TRANSIT = SECOND;

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** What handlers need to know of an interaction, read once from Discord's payload. */
export interface Incoming {
  readonly action: Action;
  /** How much of Discord's three seconds was gone when it arrived. */
  readonly transit: number;
  /** The command and subcommand, such as `rps start`; empty for a press. */
  readonly commandPath: string;
  readonly options: Readonly<Record<string, unknown>>;
  /** The bots among the users that options name. */
  readonly botIds: readonly string[];
  /** The message whose button was pressed. */
  readonly pressed: { readonly messageId: string; readonly isPrivate: boolean } | null;
  /** Who would see a public answer: the channel, or just the user, for one of two reasons. */
  readonly audience: 'channel' | 'wouldBePrivate' | 'alone';
  readonly mayAttach: boolean;
}

export function readInteraction(
  interaction: APIInteraction,
  shard: { id: number; count: number },
  now: number,
): Incoming | undefined {
  const userId = (interaction.member?.user ?? interaction.user)?.id;
  const channelId = interaction.channel?.id ?? interaction.channel_id;
  if (interaction.type === InteractionType.Ping || !userId || !channelId) return undefined;

  const guildId = interaction.guild_id ?? null;
  const sentAt = SnowflakeUtil.timestampFrom(interaction.id);
  const transit = Math.min(Math.max(now - sentAt, 0), LONGEST_TRANSIT);
  const { message } = interaction;
  return {
    action: {
      id: interaction.id,
      userId,
      place: { guildId, channelId, route: routeOf(guildId, shard.id, shard.count) },
      locale: interaction.locale,
      manager: grants(interaction.member?.permissions, PermissionFlagsBits.ManageGuild),
      sentAt,
      clockSkew: now - sentAt - transit,
      pass: { token: interaction.token, issuedAt: now - transit },
      board: null,
    },
    transit,
    ...readCommand(interaction),
    pressed: message
      ? { messageId: message.id, isPrivate: Boolean((message.flags ?? 0) & MessageFlags.Ephemeral) }
      : null,
    audience: audienceOf(interaction),
    mayAttach: grants(interaction.app_permissions, PermissionFlagsBits.AttachFiles),
  };
}

function readCommand(interaction: APIInteraction): Pick<Incoming, 'commandPath' | 'options' | 'botIds'> {
  const none = { commandPath: '', options: {}, botIds: [] };
  const { type } = interaction;
  if (type !== InteractionType.ApplicationCommand && type !== InteractionType.ApplicationCommandAutocomplete)
    return none;
  const { data } = interaction;
  if (data.type !== ApplicationCommandType.ChatInput) return none;
  const subcommand = data.options?.[0];
  if (subcommand?.type !== ApplicationCommandOptionType.Subcommand) return none;
  return {
    commandPath: `${data.name} ${subcommand.name}`,
    options: Object.fromEntries((subcommand.options ?? []).map(({ name, value }) => [name, value])),
    botIds: Object.values(data.resolved?.users ?? {}).flatMap(({ id, bot }) => (bot ? [id] : [])),
  };
}

/** Discord hides a user-installed app's answers where that user may not post, or may not use such apps. */
function audienceOf({
  context,
  member,
  channel,
  authorizing_integration_owners,
}: APIInteraction): Incoming['audience'] {
  if (context === InteractionContextType.BotDM) return 'alone';
  if (!member || ApplicationIntegrationType.GuildInstall in authorizing_integration_owners) return 'channel';
  const inThread = channel !== undefined && THREADS.includes(channel.type);
  const send = inThread ? PermissionFlagsBits.SendMessagesInThreads : PermissionFlagsBits.SendMessages;
  return grants(member.permissions, send | PermissionFlagsBits.UseExternalApps)
    ? 'channel'
    : 'wouldBePrivate';
}

function grants(permissions: string | undefined, wanted: bigint): boolean {
  const bits = BigInt(permissions ?? 0);
  return (bits & wanted) === wanted || (bits & PermissionFlagsBits.Administrator) !== 0n;
}
