import { PermissionFlagsBits, PermissionsBitField } from 'discord.js';
import { refuseChampionRole } from '../src/discord/interactions/champion-role.js';
import type { Subcommand } from '../src/discord/interactions/command.js';
import { grants } from '../src/discord/interactions/read-interaction.js';
import { inviteUrl } from '../src/discord/setup/application.js';
import { settingsView } from '../src/discord/views/settings.js';
import { championRoles } from '../src/referee/documents/champion-role.js';
import { MAX_TURN_SECONDS } from '../src/referee/documents/messages.js';
import { PACES, SEASON_MODES } from '../src/referee/documents/server.js';
import { setChampionRole } from '../src/referee/records/champion-role.js';
import { changeSettings, lookUpSettings } from '../src/referee/records/settings.js';
import { MAX_POINTS } from '../src/rules/match.js';
import { LANGUAGES } from '../src/text/languages.js';
import { translator } from '../src/text/translate.js';
import { choice, named, paceOption, subcommand } from './options.js';

/** An invite replaces the permissions that the bot has, so one that adds Manage Roles must ask for the rest again. */
const ALL_THAT_THE_BOT_USES = new PermissionsBitField([
  'ManageRoles',
  'ViewChannel',
  'SendMessages',
  'SendMessagesInThreads',
  'AttachFiles',
]).bitfield;

export const settings: Subcommand = {
  data: subcommand('settings')
    .addStringOption((option) =>
      named(option, 'language', 'options.settingLanguage').addChoices(
        choice('default', (t) => t('options.defaultLanguage')),
        ...LANGUAGES.map((code) => ({ value: code, name: `${code} (${translator(code)('language')})` })),
      ),
    )
    .addIntegerOption((option) =>
      named(option, 'turn-seconds', 'options.settingTurnSeconds')
        .setMinValue(0)
        .setMaxValue(MAX_TURN_SECONDS),
    )
    .addIntegerOption((option) =>
      named(option, 'points', 'options.settingPoints').setMinValue(0).setMaxValue(MAX_POINTS),
    )
    .addStringOption(paceOption('options.settingPace'))
    .addStringOption((option) =>
      named(option, 'season', 'options.settingSeason').addChoices(
        SEASON_MODES.map((mode) => choice(mode, (t) => t(`choices.${mode}`))),
      ),
    )
    .addRoleOption((option) => named(option, 'champion-role', 'options.settingRole')),

  async execute({ referee, action, options, respond, localizer, interaction }) {
    const { guildId } = action.place;
    if (guildId === null) return { refused: 'serverOnly' };
    const language = options.getString('language');
    const turnSeconds = options.getInteger('turn-seconds');
    const points = options.getInteger('points');
    const pace = options.getChoice('pace', PACES);
    const season = options.getChoice('season', SEASON_MODES);
    const givenRole = options.getRole('champion-role');
    // A role option cannot be left empty, so @everyone, whose id is the server's, unsets it.
    const role = givenRole?.id === guildId ? null : givenRole;
    if (role !== undefined) {
      const refusal = refuseChampionRole(interaction, role);
      if (refusal) return refusal;
      if (await referee.store.isDamaged(championRoles, guildId)) return { refused: 'damagedRecord' };
    }
    // An admin writes `default` or 0 to go back to the default, which is stored as null.
    const refusal = await changeSettings(referee, guildId, {
      ...(language !== undefined && { language: language === 'default' ? null : language }),
      ...(turnSeconds !== undefined && { turnSeconds: turnSeconds || null }),
      ...(points !== undefined && { points: points || null }),
      ...(pace && { pace }),
      ...(season && { season }),
    });
    if (refusal) return refusal;
    if (role !== undefined) await setChampionRole(referee, guildId, role?.id ?? null);
    const { ManageRoles } = PermissionFlagsBits;
    const invite = grants(interaction.app_permissions, ManageRoles)
      ? undefined
      : inviteUrl(interaction.application_id, ALL_THAT_THE_BOT_USES);
    const overview = await lookUpSettings(referee.store, guildId);
    return respond.replyPrivately(settingsView(localizer, overview, referee.turnSeconds, invite));
  },
};
