import type { Subcommand } from '../src/discord/interactions/command.js';
import { settingsView } from '../src/discord/views/settings.js';
import { PACES } from '../src/referee/documents/server.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { MAX_TURN_SECONDS } from '../src/referee/game/tokens.js';
import { changeSettings } from '../src/referee/records/administration.js';
import { MAX_POINTS } from '../src/rules/match.js';
import { LANGUAGES } from '../src/text/languages.js';
import { translator } from '../src/text/translate.js';
import { choice, named, paceOption, subcommand } from './options.js';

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
    .addStringOption(paceOption('options.settingPace')),

  async execute({ referee, action, options, respond, localizer }) {
    const { guildId } = action.place;
    if (guildId === null) return { refused: 'serverOnly' };
    const language = options.getString('language');
    const turnSeconds = options.getInteger('turn-seconds');
    const points = options.getInteger('points');
    const pace = options.getChoice('pace', PACES);
    // An admin writes `default` or 0 to go back to the default, which is stored as null.
    const current = await changeSettings(referee.store, guildId, {
      ...(language !== undefined && { language: language === 'default' ? null : language }),
      ...(turnSeconds !== undefined && { turnSeconds: turnSeconds || null }),
      ...(points !== undefined && { points: points || null }),
      ...(pace && { pace }),
    });
    if (isRefusal(current)) return current;
    return respond.replyPrivately(settingsView(localizer, current, referee.turnSeconds));
  },
};
