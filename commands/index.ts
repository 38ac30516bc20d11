import {
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
  SlashCommandBuilder,
} from 'discord.js';
import type { ButtonHandler, Command, Subcommand } from '../src/discord/interactions/command.js';
import { type Customisation, DEFAULT_COMMAND, isOffered } from '../src/discord/views/localizer.js';
import type { Theme } from '../src/text/theme.js';
import { ban, unban } from './admin-ban.js';
import { reset } from './admin-reset.js';
import { settings } from './admin-settings.js';
import { arena } from './arena.js';
import { board } from './board.js';
import { challenge } from './challenge.js';
import { dismiss } from './dismiss.js';
import { forfeit } from './forfeit.js';
import { forget } from './forget.js';
import { group } from './group.js';
import { history } from './history.js';
import { leaderboard } from './leaderboard.js';
import { open } from './open.js';
import { named, variantChoices } from './options.js';
import { rules } from './rules.js';
import { score } from './score.js';
import { start } from './start.js';
import { throwMove } from './throw.js';
import { tournament } from './tournament.js';

const { GuildInstall, UserInstall } = ApplicationIntegrationType;
const { Guild, BotDM, PrivateChannel } = InteractionContextType;

const rpsSubcommands = [
  start,
  challenge,
  open,
  throwMove,
  board,
  score,
  forfeit,
  rules,
  leaderboard,
  tournament,
  group,
  arena,
  history,
  forget,
];

const adminSubcommands = [settings, reset, ban, unban];

export const SUBCOMMAND_NAMES = rpsSubcommands.map(({ data }) => data.name);

/** Every button works whichever subcommands are offered, since a host's own code can start games too. */
export const buttons: readonly ButtonHandler[] = [
  dismiss,
  ...[...rpsSubcommands, ...adminSubcommands].flatMap((subcommand) => subcommand.buttons ?? []),
];

export function commandsFor(custom: Customisation): Command[] {
  const { command: name = DEFAULT_COMMAND, theme = {} } = custom;
  const offered = rpsSubcommands.filter(({ data }) => isOffered(custom, data.name));
  if (offered.length === 0) return [];

  const rps = named(new SlashCommandBuilder(), name, 'commands.rps')
    .setIntegrationTypes(GuildInstall, UserInstall)
    .setContexts(Guild, BotDM, PrivateChannel);

  // This is a command of its own, because Discord grants permissions by command and not by subcommand.
  // Admins may grant it to other roles, so its handlers do not check Manage Server again.
  const admin = named(new SlashCommandBuilder(), `${name}-admin`, 'commands.admin')
    .setIntegrationTypes(GuildInstall)
    .setContexts(Guild)
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild);

  return [command(rps, offered, theme), command(admin, adminSubcommands, theme)];
}

export const commands: readonly Command[] = commandsFor({});

function command(builder: SlashCommandBuilder, subcommands: readonly Subcommand[], theme: Theme): Command {
  for (const { data } of subcommands) builder.addSubcommand(data);
  // `toJSON` makes new options each time, so changing them leaves the builders as they are.
  const definition = builder.toJSON();
  for (const option of (definition.options ?? []).flatMap(
    (one) => (one.type === ApplicationCommandOptionType.Subcommand && one.options) || [],
  )) {
    if (option.name === 'variant') Object.assign(option, { choices: variantChoices(theme) });
  }
  return { definition, subcommands };
}
