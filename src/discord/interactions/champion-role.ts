import { type APIInteraction, type APIRole, PermissionFlagsBits, PermissionsBitField } from 'discord.js';
import type { Refusal } from '../../referee/game/refusals.js';
import { grants } from './read-interaction.js';

/** Anyone can win a title, so its role must carry no power over the server or its members. */
const POWERS = new PermissionsBitField([
  'Administrator',
  'ManageGuild',
  'ManageRoles',
  'ManageChannels',
  'ManageMessages',
  'ManageThreads',
  'ManageWebhooks',
  'ManageNicknames',
  'ManageEvents',
  'ManageGuildExpressions',
  'PinMessages',
  'KickMembers',
  'BanMembers',
  'ModerateMembers',
  'MuteMembers',
  'DeafenMembers',
  'MoveMembers',
  'MentionEveryone',
  'ViewAuditLog',
  'ViewGuildInsights',
  'ViewCreatorMonetizationAnalytics',
]);

/** Why this admin may not make `role` the champion role, if they may not. Null stands for unsetting it. */
export function refuseChampionRole({ member }: APIInteraction, role: APIRole | null): Refusal | undefined {
  if (!grants(member?.permissions, PermissionFlagsBits.ManageRoles)) return { refused: 'needsManageRoles' };
  if (role?.managed) return { refused: 'managedRole' };
  return role && POWERS.any(BigInt(role.permissions), false) ? { refused: 'powerfulRole' } : undefined;
}
