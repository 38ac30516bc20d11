import { bold, heading, subtext, TimestampStyles, time } from 'discord.js';
import { DIFFICULTIES } from '../../computer/difficulty.js';
import type { PastMatch } from '../../referee/documents/history.js';
import type { MatchHistory } from '../../referee/records/history.js';
import { formatScore } from '../../rules/match.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { cutToFit, erasedName, LONGEST_NAME, playerName, tellApart } from './names.js';
import { container, joinWithDots, signed, text } from './parts.js';
import { stakeLine } from './terms.js';

/** Discord allows 4,000 characters, and the rest are left for the title. */
const ROOM_FOR_MATCHES = 3900;

export function historyView(localizer: Localizer, { userId, matches, people }: MatchHistory): Message {
  const { t, commands } = localizer;
  const apart = tellApart(people);
  const names = new Map(people.map((person) => [person.userId, apart(person)]));
  const nameOf = (id: string): string => playerName(id, names.get(id), LONGEST_NAME);
  const opponentOf = ({ opponent }: PastMatch): string => {
    const level = DIFFICULTIES.find((difficulty) => difficulty === opponent);
    if (level) return t('history.computer', { level: t(`difficulties.${level}`) });
    return opponent ? nameOf(opponent) : erasedName({ t });
  };
  const linesOf = (match: PastMatch, longestStake: number): string[] => {
    const stake = stakeLine(localizer, match.stake && cutToFit(match.stake, longestStake));
    const details = joinWithDots(
      time(new Date(match.at), TimestampStyles.RelativeTime),
      t(`history.won.${match.ending}`, { player: match.won ? nameOf(userId) : opponentOf(match) }),
      // A match with a stake is never rated.
      match.ratingChange === null
        ? (stake ?? t('history.unrated'))
        : t('history.rated', { change: signed(match.ratingChange) }),
    );
    return [
      `${match.won ? '✅' : '❌'} ${bold(formatScore(match.score))} ${opponentOf(match)}`,
      subtext(details),
    ];
  };
  // The stakes share the room that the rest leaves, so one is cut only among many.
  const room = ROOM_FOR_MATCHES - matches.flatMap((match) => linesOf(match, 0)).join('\n').length;
  const longestStake = room / matches.filter(({ stake }) => stake).length;
  const lines = matches.flatMap((match) => linesOf(match, longestStake));
  const title = text(heading(t('history.title', { player: nameOf(userId) }), 3));
  const list = text(...lines, lines.length === 0 && t('score.empty', commands));
  return { components: [container(localizer.colours.playing, title, list)] };
}
