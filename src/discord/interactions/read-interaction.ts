import {
  type APIInteraction,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  PermissionFlagsBits,
  PermissionsBitField,
  SnowflakeUtil,
} from 'discord.js';
import { SECOND } from '../../base/time.js';
import type { Action } from '../../referee/game/referee.js';
import type { Received } from '../delivery/responder.js';
import { parsePosted } from '../delivery/webhook.js';
import { shardKeyOf } from '../gateway/shards.js';

/** An interaction that seems older than this on arrival is taken for a wrong clock, not for a slow network. */
const LONGEST_TRANSIT = SECOND;

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** Reads from Discord's payload what the referee needs, and what it takes to answer. */
export function readInteraction(
  interaction: APIInteraction,
  shard: { id: number; count: number },
  now: number,
): Received {
  const { id, member, message, guild_id: guildId = null } = interaction;
  const user = member?.user ?? interaction.user;
  const channelId = interaction.channel?.id ?? interaction.channel_id;
  if (!user || !channelId || !('locale' in interaction))
    throw new Error('An interaction lacks its user or channel.');

  const sentAt = SnowflakeUtil.timestampFrom(id);
  const transit = Math.min(Math.max(now - sentAt, 0), LONGEST_TRANSIT);
  const token = { token: interaction.token, issuedAt: now - transit };
  const action: Action = {
    id,
    userId: user.id,
    name: member?.nick ?? user.global_name ?? user.username,
    place: { guildId, channelId, route: shardKeyOf(guildId, shard.id, shard.count) },
    locale: interaction.locale,
    canManageServer: grants(member?.permissions, PermissionFlagsBits.ManageGuild),
    // The bot may not be a member of a private thread, whatever its permissions say.
    botMayPost:
      isInServer(interaction) &&
      interaction.channel?.type !== ChannelType.PrivateThread &&
      grants(interaction.app_permissions, PermissionFlagsBits.ViewChannel | sendIn(interaction)),
    sentAt,
    clockSkew: now - sentAt - transit,
    audience: audienceOf(interaction),
  };
  return { action, token, pressed: message ? parsePosted(message, token, { followUp: false }) : null };
}

export function grants(permissions: string | undefined, wanted: bigint): boolean {
  return new PermissionsBitField(BigInt(permissions ?? 0)).has(wanted);
}

/** Discord hides a user-installed app's answers where that user may not post, or may not use such apps. */
function audienceOf(interaction: APIInteraction): Action['audience'] {
  const { context, member } = interaction;
  if (context === InteractionContextType.BotDM) return 'alone';
  if (!member || isInServer(interaction)) return 'channel';
  return grants(member.permissions, sendIn(interaction) | PermissionFlagsBits.UseExternalApps)
    ? 'channel'
    : 'wouldBePrivate';
}

/** False where only a user install reaches. */
function isInServer({ authorizing_integration_owners }: APIInteraction): boolean {
  return ApplicationIntegrationType.GuildInstall in authorizing_integration_owners;
}

function sendIn({ channel }: APIInteraction): bigint {
  const inThread = channel !== undefined && THREADS.includes(channel.type);
  return inThread ? PermissionFlagsBits.SendMessagesInThreads : PermissionFlagsBits.SendMessages;
}
