import { type APIContainerComponent, ButtonStyle } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { recordedWinner } from '../../rules/duel.js';
import { formatScore, type Match, type Pair, SEATS } from '../../rules/match.js';
import { decidingRule, judge } from '../../rules/variants.js';
import { QUIPS } from '../../text/translate.js';
import { BUTTONS } from './buttons.js';
import { endingLines } from './ending.js';
import type { Localizer } from './localizer.js';
import {
  button,
  COLOURS,
  card,
  countdown,
  divider,
  EMOJI,
  mention,
  moveButtons,
  row,
  small,
  termsLine,
  text,
} from './parts.js';

/** As many as fit on one line of a phone. */
const ROUNDS_SHOWN = 4;
/** Discord shows a run of plain spaces as one. */
const EM_SPACE = '\u2003';
const UNKNOWN_MOVE = '❓';

/** Every round has the same lines, the first included, so that the buttons stay under the player's thumb. */
export function matchCard(localizer: Localizer, game: PublicMatch): APIContainerComponent {
  const { t } = localizer;
  const { id, duel, computer } = game;
  const { match, ending } = duel;
  const names: Pair<string> = [mention(game.challengerId), game.opponentId ? mention(game.opponentId) : ''];
  const [first, second] = match.recent.at(-1)?.map((move) => EMOJI[move]) ?? [UNKNOWN_MOVE, UNKNOWN_MOVE];
  const footnotes = sealLines(localizer, game);

  return card(
    colourOf(game),
    text(
      termsLine(localizer, match, computer && t(`difficulties.${computer.difficulty}`)),
      `### ${computer ? t('solo.versus', { player: names[0] }) : t('board.versus', { first: names[0], second: names[1] })}`,
      `# ${first} ${formatScore(match.score)} ${second}`,
    ),
    (match.rounds > 0 || !ending) &&
      text(...lastRoundLines(localizer, game, names), small(history(localizer, match))),
    divider(),
    text(...(ending ? endingLines(localizer, game, names) : turnLines(localizer, game, names))),
    ending
      ? row(button(BUTTONS.rematch.id(id), t('buttons.rematch'), ButtonStyle.Primary))
      : moveButtons(localizer, id, duel.openedIn, match.variant),
    footnotes.length > 0 && text(...footnotes.map(small)),
  );
}

function colourOf({ duel, computer }: PublicMatch): number {
  if (!duel.ending) return COLOURS.playing;
  const winner = recordedWinner(duel);
  if (winner === undefined) return COLOURS.quiet;
  return computer && winner === 1 ? COLOURS.lost : COLOURS.won;
}

function lastRoundLines(
  { t }: Localizer,
  { id, duel, computer }: PublicMatch,
  names: Pair<string>,
): string[] {
  const { variant, recent, rounds, score } = duel.match;
  const round = recent.at(-1);
  const hasQuip = computer !== null && variant === 'rpsls';
  if (!round) {
    if (!computer) return [t('duel.opening'), t('duel.secret')];
    return [t('solo.opening'), t('solo.prompt'), ...(hasQuip ? [`*${t('solo.goodLuck')}*`] : [])];
  }

  const outcome = judge(variant, ...round);
  const rule = decidingRule(variant, ...round);
  const ruleLine = rule ? t(`beats.${rule}`) : t('board.noPoint');
  const move = t(`moves.${round[1]}.inline`);
  if (!computer) {
    const winner = names[outcome === 'win' ? 0 : 1];
    return [
      outcome === 'tie' ? t('duel.roundTied', { move }) : t('duel.roundWon', { player: winner }),
      ruleLine,
    ];
  }
  // The match's id stands in for chance, so that a redraw shows the same line.
  const quip = QUIPS[(Number(id.slice(-6)) + rounds * 2) % QUIPS.length] ?? QUIPS[0];
  return [
    t(`solo.round.${outcome}`, { move, score: formatScore(score) }),
    ruleLine,
    ...(hasQuip ? [`*${t(`quips.${outcome}.${quip}`)}*`] : []),
  ];
}

function history({ t }: Localizer, { recent, rounds }: Match): string {
  const shown = recent.slice(-ROUNDS_SHOWN);
  const entries = shown.map(
    ([a, b], index) => `\`#${rounds - shown.length + index + 1}\` ${EMOJI[a]}${EMOJI[b]}`,
  );
  return rounds === 0 ? t('board.noRounds') : entries.join(EM_SPACE);
}

function turnLines({ t, list }: Localizer, { duel }: PublicMatch, names: Pair<string>): string[] {
  const idle = SEATS.filter((seat) => !duel.moved[seat]).map((seat) => names[seat]);
  return [
    `**${t('board.round', { round: duel.match.rounds + 1 })}**`,
    `⏳ ${t('board.waiting', { players: list(idle) })}`,
    small(t('board.deadline', { when: countdown(duel.deadline) })),
  ];
}

function sealLines({ t }: Localizer, { computer }: PublicMatch): string[] {
  if (!computer) return [];
  const { seal, proof, testing } = computer;
  const lines = seal ? [`🔒 ${t('solo.sealed', { hash: `\`${seal}\`` })}`] : [];
  if (proof) lines.push(`🔓 ${t('solo.unsealed', { proof: `\`${proof}\`` })}`);
  else if (seal) lines.push(`🔓 ${t('solo.unsealedLater')}`);
  if (testing) lines.push(`🧪 ${t('board.testing')}`);
  return lines;
}
