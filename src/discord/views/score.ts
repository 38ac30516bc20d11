import { ComponentType } from 'discord.js';
import { DIFFICULTIES } from '../../computer/difficulty.js';
import type { Score } from '../../referee/records/standings.js';
import { isProvisional } from '../../rules/rating.js';
import {
  isEmptyRecord,
  NO_MATCHES,
  PEOPLE,
  type PlayerRecord,
  sumTallies,
  type Tally,
} from '../../rules/record.js';
import { ALL_MOVES, type Move } from '../../rules/variants.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { COLOURS, card, divider, dotted, mention, moveName, small, text } from './parts.js';

const PICTURE = 'score.png';
const FAVOURITES_SHOWN = 3;

/** The text says everything, since the picture is left out where files cannot be attached. */
export function scoreView(localizer: Localizer, score: Score, askerId: string, png?: Buffer): Message {
  const { t, commands } = localizer;
  const { guildId, userId, record } = score.player;
  const player = mention(userId);
  const standing = standingLines(localizer, score, askerId);
  const container = card(
    COLOURS.playing,
    text(
      `## ${wordTally(localizer, sumTallies(Object.values(record.against)))}`,
      t(guildId ? 'score.inServer' : 'score.inDirectMessages', { player }),
    ),
    standing.length > 0 && text(...standing),
    divider(),
    isEmptyRecord(record) ? text(t('score.empty', commands)) : text(...recordLines(localizer, record)),
    png && {
      type: ComponentType.MediaGallery,
      items: [{ media: { url: `attachment://${PICTURE}` }, description: describePicture(localizer, score) }],
    },
  );
  return { components: [container], ...(png && { picture: { name: PICTURE, png } }) };
}

function wordTally({ t }: Localizer, { wins, losses }: Tally): string {
  return t('score.record', {
    wins: t('score.wins', { count: wins }),
    losses: t('score.losses', { count: losses }),
  });
}

function standingLines(localizer: Localizer, { player, rank, headToHead }: Score, askerId: string): string[] {
  const { t } = localizer;
  const { rating, titles, userId } = player;
  const lines: string[] = [];
  if (rating && rank) {
    const value = `**${t('score.rating', { rating: Math.round(rating.value) })}**`;
    lines.push(dotted(value, t('score.rank', { ...rank }), isProvisional(rating) && t('score.provisional')));
  }
  if (titles > 0) lines.push(`🏆 ${t('score.titles', { count: titles })}`);
  if (headToHead) {
    const record = wordTally(localizer, headToHead);
    lines.push(`⚔️ ${t('score.headToHead', { asker: mention(askerId), player: mention(userId), record })}`);
  }
  return lines;
}

function recordLines(localizer: Localizer, record: PlayerRecord): string[] {
  const { t } = localizer;
  const { against, streak } = record;
  const levels = DIFFICULTIES.flatMap((level) => {
    const tally = against[level];
    return tally
      ? [small(t('score.level', { level: t(`difficulties.${level}`), record: wordTally(localizer, tally) }))]
      : [];
  });
  const computer = sumTallies(DIFFICULTIES.map((level) => against[level]));
  const form = record.form.replaceAll('W', '✅').replaceAll('L', '❌');
  const favourites = shares(record).slice(0, FAVOURITES_SHOWN);
  return [
    t('score.people', { record: wordTally(localizer, against[PEOPLE] ?? NO_MATCHES) }),
    t('score.computer', { record: wordTally(localizer, computer) }),
    ...levels,
    t('score.form', { form }),
    t(streak > 0 ? 'score.winStreak' : 'score.lossStreak', { count: Math.abs(streak) }),
    t('score.bestStreak', { best: record.bestStreak }),
    t('score.rounds', record.rounds),
    t('score.favourites', { moves: wordShares(localizer, favourites) }),
  ];
}

function describePicture(localizer: Localizer, { player }: Score): string {
  const moves = wordShares(localizer, shares(player.record));
  const { rating } = player;
  if (!rating) return localizer.t('score.cardUnrated', { moves });
  const to = Math.round(rating.value);
  return localizer.t('score.cardRated', { from: rating.curve[0] ?? to, to, moves });
}

/** The moves that were played, most often first, each with its share of all. */
function shares({ moves }: PlayerRecord): [Move, number][] {
  const total = ALL_MOVES.reduce((sum, move) => sum + (moves[move] ?? 0), 0);
  return ALL_MOVES.map((move): [Move, number] => [move, (moves[move] ?? 0) / total])
    .filter(([, share]) => share > 0)
    .sort((a, b) => b[1] - a[1]);
}

function wordShares(localizer: Localizer, moves: readonly [Move, number][]): string {
  const percent = new Intl.NumberFormat(localizer.language, { style: 'percent' });
  return moves.map(([move, share]) => `${moveName(localizer, move)} ${percent.format(share)}`).join(', ');
}
