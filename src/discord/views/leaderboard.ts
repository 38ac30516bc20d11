import { bold, heading, inlineCode, subtext, userMention } from 'discord.js';
import type { SeasonEnd } from '../../referee/records/administration.js';
import type { Leaderboard, Standing } from '../../referee/records/standings.js';
import { MATCHES_TO_ESTABLISH } from '../../rules/rating.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, COLOURS, container, divider, row, text } from './parts.js';
import { playerName } from './plain-text.js';

const MEDALS = ['🥇', '🥈', '🥉'];

export function leaderboardView(localizer: Localizer, leaderboard: Leaderboard, askerId: string): Message {
  const { t, commands, language } = localizer;
  const { page, pages, standings, ownRank, champions } = leaderboard;
  const player = userMention(askerId);
  const pageButton = (to: number, label: string): ReturnType<typeof button> => ({
    ...button(BUTTONS.page.id(askerId, language, to), label),
    disabled: to < 1 || to > pages,
  });
  const body = container(
    COLOURS.waiting,
    text(heading(t('leaderboard.title'), 2)),
    standings.length > 0
      ? text(...standingLines(localizer, standings))
      : text(t('leaderboard.empty', commands)),
    divider(),
    text(
      ownRank ? t('leaderboard.ownRank', { player, ...ownRank }) : t('leaderboard.unranked', { player }),
      champions.length > 0 &&
        `🏆 ${t('leaderboard.champions', { players: champions.map(({ userId, name }) => playerName(userId, name)).join(', ') })}`,
      pages > 1 && subtext(t('leaderboard.page', { page, pages })),
    ),
    pages > 1 && row(pageButton(page - 1, t('buttons.previous')), pageButton(page + 1, t('buttons.next'))),
  );
  return { components: [body] };
}

export function seasonEndView(localizer: Localizer, { season, standings }: SeasonEnd): Message {
  const title = localizer.t(standings.length > 0 ? 'leaderboard.finalStandings' : 'leaderboard.emptySeason', {
    season,
  });
  return {
    components: [
      container(COLOURS.waiting, text(heading(`🏁 ${title}`, 3), ...standingLines(localizer, standings))),
    ],
  };
}

/** Ranks are inline code and not a list, since Discord would renumber a list whose ranks are shared or do not start at 1. */
function standingLines({ t }: Localizer, standings: readonly Standing[]): string[] {
  const firstProvisional = standings.findIndex(({ provisional }) => provisional);
  return standings.flatMap(({ rank, userId, name, rating, provisional }, index) => {
    const medal = provisional ? undefined : MEDALS[rank - 1];
    const line = `${inlineCode(`#${rank}`)} ${playerName(userId, name)} ${bold(`${rating}`)}${medal ? ` ${medal}` : ''}`;
    if (index !== firstProvisional) return [line];
    return [
      heading(t('leaderboard.provisionalTitle'), 3),
      subtext(t('leaderboard.provisional', { count: MATCHES_TO_ESTABLISH })),
      line,
    ];
  });
}
