import { heading, inlineCode, subtext, unorderedList } from 'discord.js';
import type { ServerSettings } from '../../referee/documents/server.js';
import { DEFAULT_POINTS } from '../../referee/game/terms.js';
import { translator } from '../../text/translate.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { COLOURS, container, text } from './parts.js';

export function settingsView(
  { t }: Localizer,
  settings: ServerSettings,
  defaultTurnSeconds: number,
): Message {
  const { language, turnSeconds, points, pace } = settings;
  const lines = [
    language === null
      ? t('admin.languageDefault')
      : t('admin.language', { value: `${translator(language)('language')} (${inlineCode(language)})` }),
    t(turnSeconds === null ? 'admin.turnSecondsDefault' : 'admin.turnSeconds', {
      value: turnSeconds ?? defaultTurnSeconds,
    }),
    t(points === null ? 'admin.pointsDefault' : 'admin.points', { value: points ?? DEFAULT_POINTS }),
    t('admin.pace', { value: t(`choices.${pace}`) }),
  ];
  const body = text(
    heading(t('admin.settings'), 3),
    unorderedList(lines),
    subtext(t('admin.turnHint')),
    subtext(t('admin.hint')),
  );
  return { components: [container(COLOURS.quiet, body)] };
}
