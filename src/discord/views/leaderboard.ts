import { heading, inlineCode, subtext, userMention } from 'discord.js';
import type { PastSeason } from '../../referee/documents/season.js';
import {
  hasMedalRating,
  type Leaderboard,
  type Named,
  type Standing,
} from '../../referee/records/standings.js';
import { MATCHES_TO_ESTABLISH, START_RATING } from '../../rules/rating.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { erasedName, playerName, tellApart } from './names.js';
import { type Button, button, container, divider, MEDALS, rankLine, row, text } from './parts.js';

type NameOf = (person: Named) => string;

export function leaderboardView(localizer: Localizer, leaderboard: Leaderboard, askerId: string): Message {
  const { t, commands, language } = localizer;
  const { page, pages, standings, ownRank, champions, season, lastSeason } = leaderboard;
  const player = userMention(askerId);
  const pageButton = (to: number, label: string): Button => ({
    ...button(BUTTONS.page.id(askerId, language, to), label),
    disabled: to < 1 || to > pages,
  });
  const podium = podiumOf(lastSeason?.standings ?? []);
  const nameOf = namesAmong([...standings, ...podium, ...champions]);
  const players = champions.map(nameOf).join(', ');
  const lines = standings.map((standing) => standingLine(standing, nameOf));
  const body = container(
    localizer.colours.waiting,
    text(heading(t('leaderboard.title'), 2), season > 1 && subtext(t('leaderboard.season', { season }))),
    text(
      ...withProvisionalHeading(localizer, standings, lines),
      lines.length === 0 && t('leaderboard.empty', commands),
    ),
    lastSeason &&
      podium.length > 0 &&
      text(
        heading(t('leaderboard.lastPodium', { season: lastSeason.season }), 3),
        ...archiveLines(localizer, podium, nameOf),
      ),
    divider(),
    text(
      ownRank ? t('leaderboard.ownRank', { player, ...ownRank }) : t('leaderboard.unranked', { player }),
      players && `🏆 ${t('leaderboard.champions', { players })}`,
      pages > 1 && subtext(t('leaderboard.page', { page, pages })),
    ),
    pages > 1 && row(pageButton(page - 1, t('buttons.previous')), pageButton(page + 1, t('buttons.next'))),
  );
  return { components: [body] };
}

/** In a small server, a place in the first three can be had by losing. The podium ends before such a place. */
function podiumOf(standings: readonly Standing[]): readonly Standing[] {
  const firstOff = standings.findIndex(({ rank, rating }) => rank > MEDALS.length || rating <= START_RATING);
  return firstOff < 0 ? standings : standings.slice(0, firstOff);
}

export function seasonEndView(localizer: Localizer, { season, standings, champions }: PastSeason): Message {
  const { t } = localizer;
  const title = t(standings.length > 0 ? 'leaderboard.finalStandings' : 'leaderboard.emptySeason', {
    season,
  });
  const nameOf = namesAmong([...standings, ...champions]);
  const players = champions.map(nameOf).join(', ');
  const lines = text(
    heading(`🏁 ${title}`, 3),
    ...withProvisionalHeading(localizer, standings, archiveLines(localizer, standings, nameOf)),
    players && `🏆 ${t('leaderboard.seasonChampions', { players })}`,
  );
  return { components: [container(localizer.colours.waiting, lines)] };
}

function namesAmong(people: readonly Named[]): NameOf {
  const apart = tellApart(people);
  return (person) => playerName(person.userId, apart(person));
}

/** One entry for each standing. An erased player leaves a gap in the ranks, which is filled above the next one. */
function archiveLines(localizer: Localizer, standings: readonly Standing[], nameOf: NameOf): string[] {
  let place = 1;
  return standings.map((standing) => {
    let erased = '';
    for (; place < standing.rank; place++) erased += `${inlineCode(`#${place}`)} ${erasedName(localizer)}\n`;
    place++;
    return erased + standingLine(standing, nameOf);
  });
}

function withProvisionalHeading({ t }: Localizer, standings: readonly Standing[], lines: string[]): string[] {
  const firstProvisional = standings.findIndex(({ provisional }) => provisional);
  if (firstProvisional < 0) return lines;
  const explanation = subtext(t('leaderboard.provisional', { count: MATCHES_TO_ESTABLISH }));
  return lines.toSpliced(firstProvisional, 0, heading(t('leaderboard.provisionalTitle'), 3), explanation);
}

function standingLine(standing: Standing, nameOf: NameOf): string {
  return rankLine(standing.rank, nameOf(standing), standing.rating, hasMedalRating(standing));
}
