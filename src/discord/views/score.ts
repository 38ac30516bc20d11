import { bold, ComponentType, heading, subtext, userMention } from 'discord.js';
import { DIFFICULTIES } from '../../computer/difficulty.js';
import type { Named, Score } from '../../referee/records/standings.js';
import { isProvisional } from '../../rules/rating.js';
import {
  isEmptyRecord,
  NO_MATCHES,
  PEOPLE,
  type PlayerRecord,
  percentShares,
  sumTallies,
  type Tally,
} from '../../rules/record.js';
import { ALL_MOVES } from '../../rules/variants.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { playerName, tellApart } from './names.js';
import { container, divider, joinWithDots, type Line, moveName, plainMoveName, text } from './parts.js';

const IMAGE_NAME = 'score.png';

/** The text says everything, since the score image is left out where files cannot be attached. */
export function scoreView(localizer: Localizer, score: Score, askerId: string, png?: Buffer): Message {
  const { t, commands } = localizer;
  const { guildId, userId, name, season, record, rating } = score.player;
  const player = playerName(userId, name);
  const body = container(
    localizer.colours.playing,
    text(
      heading(tallyText(localizer, sumTallies(Object.values(record.against))), 2),
      t(guildId ? 'score.inServer' : 'score.inDirectMessages', { player }),
      guildId && subtext(t('leaderboard.season', { season })),
    ),
    text(...standingLines(localizer, score, askerId)),
    divider(),
    isEmptyRecord(record) ? text(t('score.empty', commands)) : text(...recordLines(localizer, record)),
    png && rating && text(subtext(t('score.chart', { count: rating.curve.length - 1 }))),
    png && {
      type: ComponentType.MediaGallery,
      items: [{ media: { url: `attachment://${IMAGE_NAME}` }, description: altText(localizer, score) }],
    },
  );
  return { components: [body], ...(png && { picture: { name: IMAGE_NAME, png } }) };
}

/** In direct messages, another player's record is not the asker's to see, but their matches together are. */
export function headToHeadView(localizer: Localizer, asker: Named, other: Named, tally: Tally): Message {
  const apart = tellApart([asker, other]);
  const names = {
    asker: playerName(asker.userId, apart(asker)),
    player: playerName(other.userId, apart(other)),
  };
  const lines = text(
    heading(tallyText(localizer, tally), 2),
    localizer.t('score.againstInDirectMessages', names),
  );
  return { components: [container(localizer.colours.playing, lines)] };
}

function tallyText({ t }: Localizer, { wins, losses }: Tally): string {
  return t('score.record', {
    wins: t('score.wins', { count: wins }),
    losses: t('score.losses', { count: losses }),
  });
}

function standingLines(localizer: Localizer, { player, rank, headToHead }: Score, askerId: string): Line[] {
  const { t } = localizer;
  const { rating, titles, userId, name } = player;
  const value = rating && bold(t('score.rating', { rating: Math.round(rating.value) }));
  const names = { asker: userMention(askerId), player: playerName(userId, name) };
  return [
    value &&
      rank &&
      joinWithDots(value, t('score.rank', { ...rank }), isProvisional(rating) && t('score.provisional')),
    titles > 0 && `🏆 ${t('score.titles', { count: titles })}`,
    headToHead && `⚔️ ${t('score.headToHead', { ...names, record: tallyText(localizer, headToHead) })}`,
  ];
}

function recordLines(localizer: Localizer, record: PlayerRecord): Line[] {
  const { t } = localizer;
  const { against, streak } = record;
  const levels = DIFFICULTIES.map((level) => {
    const tally = against[level] && tallyText(localizer, against[level]);
    return tally && subtext(t('score.level', { level: t(`difficulties.${level}`), record: tally }));
  });
  const computer = sumTallies(DIFFICULTIES.map((level) => against[level]));
  const form = record.form.replaceAll('W', '✅').replaceAll('L', '❌');
  return [
    t('score.people', { record: tallyText(localizer, against[PEOPLE] ?? NO_MATCHES) }),
    t('score.computer', { record: tallyText(localizer, computer) }),
    ...levels,
    t('score.form', { form }),
    t(streak > 0 ? 'score.winStreak' : 'score.lossStreak', { count: Math.abs(streak) }),
    t('score.bestStreak', { best: record.bestStreak }),
    t('score.rounds', record.rounds),
    t('score.favourites', { moves: sharesText(localizer, record, moveName) }),
  ];
}

function altText(localizer: Localizer, { player }: Score): string {
  const moves = sharesText(localizer, player.record, plainMoveName);
  const { rating } = player;
  if (!rating) return localizer.t('score.imageUnrated', { moves });
  const to = Math.round(rating.value);
  return localizer.t('score.imageRated', { from: rating.curve[0] ?? to, to, moves });
}

/** The moves that were played, most often first, each with its share of all. */
function sharesText(localizer: Localizer, { moves }: PlayerRecord, nameOf: typeof moveName): string {
  const percent = new Intl.NumberFormat(localizer.language, { style: 'percent' });
  const shares = percentShares(moves);
  return ALL_MOVES.filter((move) => moves[move])
    .sort((a, b) => (moves[b] ?? 0) - (moves[a] ?? 0))
    .map((move) => `${nameOf(localizer, move)} ${percent.format((shares[move] ?? 0) / 100)}`)
    .join(', ');
}
