import { heading, inlineCode, roleMention, subtext, unorderedList } from 'discord.js';
import { DEFAULT_POINTS } from '../../referee/game/terms.js';
import type { SettingsOverview } from '../../referee/records/settings.js';
import { translator } from '../../text/translate.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { container, text } from './parts.js';

/** `inviteForRoles` is given where the bot lacks Manage Roles, and grants it. */
export function settingsView(
  { t, colours }: Localizer,
  { settings, role, banned }: SettingsOverview,
  defaultTurnSeconds: number,
  inviteForRoles?: string,
): Message {
  const { language, turnSeconds, points, pace, season } = settings;
  const lines = [
    language === null
      ? t('admin.languageDefault')
      : t('admin.language', { value: `${translator(language)('language')} (${inlineCode(language)})` }),
    t(turnSeconds === null ? 'admin.turnSecondsDefault' : 'admin.turnSeconds', {
      value: turnSeconds ?? defaultTurnSeconds,
    }),
    t(points === null ? 'admin.pointsDefault' : 'admin.points', { value: points ?? DEFAULT_POINTS }),
    t('admin.pace', { value: t(`choices.${pace}`) }),
    t(`admin.season.${season}`),
    role.roleId ? t('admin.role', { value: roleMention(role.roleId) }) : t('admin.noRole'),
    t('admin.banned', { value: banned }),
  ];
  const body = text(
    heading(t('admin.settings'), 3),
    unorderedList(lines),
    // Discord gives the same refusal for both, so with Manage Roles in hand it is the role's position.
    role.problem &&
      `⚠️ ${t(`admin.roleProblem.${role.problem === 'permission' && !inviteForRoles ? 'position' : role.problem}`)}`,
    role.roleId && inviteForRoles && `⚠️ ${t('admin.needsManageRoles')} ${inviteForRoles}`,
    subtext(t('admin.turnHint')),
    subtext(t('admin.hint')),
  );
  return { components: [container(colours.quiet, body)] };
}
