import { z } from 'zod';
import { inServer, type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { settingsView } from '../src/discord/views/settings.js';
import { MAX_TURN_SECONDS } from '../src/referee/game/tokens.js';
import { changeSettings } from '../src/referee/records/administration.js';
import { MAX_POINTS } from '../src/rules/match.js';
import { LANGUAGES } from '../src/text/languages.js';
import { translator } from '../src/text/translate.js';
import { choice, choiceOption, integerOption, subcommand } from './options.js';

const DEFAULT_LANGUAGE = 'default';
const DEFAULT_NUMBER = 0;

const options = z.object({
  language: z.enum([DEFAULT_LANGUAGE, ...LANGUAGES]).optional(),
  'turn-seconds': z.int().min(DEFAULT_NUMBER).max(MAX_TURN_SECONDS).optional(),
  points: z.int().min(DEFAULT_NUMBER).max(MAX_POINTS).optional(),
});

export const settings: Subcommand = {
  definition: subcommand(
    'settings',
    choiceOption('language', 'settingLanguage', [
      choice(DEFAULT_LANGUAGE, (t) => t('options.defaultLanguage')),
      ...LANGUAGES.map((code) => ({ value: code, name: `${code} (${translator(code)('language')})` })),
    ]),
    integerOption('turn-seconds', 'settingTurnSeconds', DEFAULT_NUMBER, MAX_TURN_SECONDS),
    integerOption('points', 'settingPoints', DEFAULT_NUMBER, MAX_POINTS),
  ),
  run: withOptions(
    options,
    inServer(async ({ referee, guildId, respond, localizer }, given) => {
      const { language, 'turn-seconds': turnSeconds, points } = given;
      const current = await changeSettings(referee.store, guildId, {
        ...(language !== undefined && { language: language === DEFAULT_LANGUAGE ? null : language }),
        ...(turnSeconds !== undefined && {
          turnSeconds: turnSeconds === DEFAULT_NUMBER ? null : turnSeconds,
        }),
        ...(points !== undefined && { points: points === DEFAULT_NUMBER ? null : points }),
      });
      await respond.replyPrivately(settingsView(localizer, current, referee.turnSeconds));
      return undefined;
    }),
  ),
};
