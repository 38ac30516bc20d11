import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
} from 'discord.js';
import type { Command, Subcommand } from '../src/discord/interactions/command.js';
import { reset } from './admin-reset.js';
import { settings } from './admin-settings.js';
import { board } from './board.js';
import { challenge } from './challenge.js';
import { forfeit } from './forfeit.js';
import { forget } from './forget.js';
import { leaderboard } from './leaderboard.js';
import { open } from './open.js';
import { described } from './options.js';
import { rules } from './rules.js';
import { score } from './score.js';
import { start } from './start.js';
import { throwMove } from './throw.js';
import { tournament } from './tournament.js';

const { GuildInstall, UserInstall } = ApplicationIntegrationType;
const { Guild, BotDM, PrivateChannel } = InteractionContextType;

export const commands: readonly Command[] = [
  command(
    {
      name: 'rps',
      ...described((t) => t('commands.rps')),
      integration_types: [GuildInstall, UserInstall],
      contexts: [Guild, BotDM, PrivateChannel],
    },
    [start, challenge, open, throwMove, board, score, forfeit, rules, leaderboard, tournament, forget],
  ),
  // A command of its own, because Discord grants permissions by command and not by subcommand.
  // Admins may grant it to other roles, so the handlers do not check Manage Server again.
  command(
    {
      name: 'rps-admin',
      ...described((t) => t('commands.admin')),
      integration_types: [GuildInstall],
      contexts: [Guild],
      default_member_permissions: String(PermissionFlagsBits.ManageGuild),
    },
    [settings, reset],
  ),
];

function command(definition: Command['definition'], subcommands: readonly Subcommand[]): Command {
  const options = subcommands.map((subcommand) => subcommand.definition);
  return { definition: { ...definition, type: ApplicationCommandType.ChatInput, options }, subcommands };
}
