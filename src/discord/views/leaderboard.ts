import type { SeasonEnd } from '../../referee/records/administration.js';
import type { Leaderboard, Standing } from '../../referee/records/standings.js';
import { MATCHES_TO_ESTABLISH } from '../../rules/rating.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, COLOURS, card, divider, mention, row, small, text } from './parts.js';

const MEDALS = ['🥇', '🥈', '🥉'];

export function leaderboardView(localizer: Localizer, leaderboard: Leaderboard, askerId: string): Message {
  const { t, commands, language } = localizer;
  const { page, pages, standings, ownRank, champions } = leaderboard;
  const player = mention(askerId);
  const pageButton = (to: number, label: string): ReturnType<typeof button> => ({
    ...button(BUTTONS.page.id(askerId, language, to), label),
    disabled: to < 1 || to > pages,
  });
  const container = card(
    COLOURS.waiting,
    text(`## ${t('leaderboard.title')}`),
    standings.length > 0
      ? text(...standingLines(localizer, standings))
      : text(t('leaderboard.empty', commands)),
    divider(),
    text(
      ownRank ? t('leaderboard.ownRank', { player, ...ownRank }) : t('leaderboard.unranked', { player }),
      champions.length > 0 &&
        `🏆 ${t('leaderboard.champions', { players: champions.map(mention).join(' ') })}`,
      pages > 1 && small(t('leaderboard.page', { page, pages })),
    ),
    pages > 1 && row(pageButton(page - 1, t('buttons.previous')), pageButton(page + 1, t('buttons.next'))),
  );
  return { components: [container] };
}

export function seasonEndView(localizer: Localizer, { season, standings }: SeasonEnd): Message {
  const heading = localizer.t(
    standings.length > 0 ? 'leaderboard.finalStandings' : 'leaderboard.emptySeason',
    {
      season,
    },
  );
  return {
    components: [card(COLOURS.waiting, text(`### 🏁 ${heading}`, ...standingLines(localizer, standings)))],
  };
}

/** Ranks are in code, since Discord would renumber a list whose ranks are shared or do not start at 1. */
function standingLines({ t }: Localizer, standings: readonly Standing[]): string[] {
  const firstProvisional = standings.findIndex(({ provisional }) => provisional);
  return standings.flatMap(({ rank, userId, rating, provisional }, index) => {
    const medal = provisional ? undefined : MEDALS[rank - 1];
    const line = `\`#${rank}\` ${mention(userId)} **${rating}**${medal ? ` ${medal}` : ''}`;
    if (index !== firstProvisional) return [line];
    return [small(t('leaderboard.provisional', { count: MATCHES_TO_ESTABLISH })), line];
  });
}
