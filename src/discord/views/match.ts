import { type APIContainerComponent, bold, heading, inlineCode, subtext, userMention } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { recordedWinner } from '../../rules/duel.js';
import { formatScore, type Match, type Pair, SEATS } from '../../rules/match.js';
import { emojiOf, hasQuips, judge } from '../../rules/variants.js';
import { moveInSentence, QUIPS, ruleLine } from '../../text/game-words.js';
import { BUTTONS } from './buttons.js';
import { challengeContainer, challengePing } from './challenge.js';
import { endingLines, rematchRow } from './ending.js';
import type { GameViews } from './game-views.js';
import { noticeLine, statusLine, type Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import { nameOf, playerName } from './names.js';
import {
  button,
  COLOURS,
  container,
  countdown,
  divider,
  moveButtons,
  row,
  scoreHeading,
  text,
} from './parts.js';
import { pingView, yourMoveLine } from './pings.js';
import { matchTerms, stakeLine } from './terms.js';

/** As many as fit on one line of a phone. */
const ROUNDS_SHOWN = 4;
/** Discord shows a run of plain spaces as one. */
const EM_SPACE = '\u2003';
const SEAL_DIGITS_REPEATED = 8;

export const matchViews: GameViews<PublicMatch> = {
  board: (localizer, game, viewer) =>
    (game.phase === 'playing' || game.phase === 'over' ? matchContainer : challengeContainer)(
      localizer,
      game,
      viewer,
    ),
  hasPublicBoard: true,
  firstPing: challengePing,

  title(localizer, game) {
    const { t } = localizer;
    const { challengerId, opponentId, duel } = game;
    const challenger = nameOf(localizer, game, challengerId);
    const opponent = opponentId && nameOf(localizer, game, opponentId);
    const score = formatScore(duel.match.score);
    if (game.computer) return `${t('solo.versus', { player: challenger })} ${score}`;
    if (!opponent) return t('choose.openChallenge');
    if (game.phase === 'challenge') return t('challenge.direct', { challenger, opponent });
    return `${t('board.versus', { first: challenger, second: opponent })} ${score}`;
  },

  news(localizer, game, { about, userIds, link }) {
    if (about === 'lostBoard') return pingView(userIds, yourMoveLine(localizer, userIds));
    const otherId = userIds.includes(game.challengerId) ? (game.opponentId ?? '') : game.challengerId;
    const names = {
      players: userIds.map(userMention).join(' '),
      opponent: playerName(otherId, game.names[otherId]),
    };
    return pingView(
      userIds,
      `🐢 ${localizer.t(about === 'turn' ? 'pings.moved' : 'pings.over', names)} ${link}`,
    );
  },
};

function matchContainer(localizer: Localizer, game: PublicMatch, viewer?: Viewer): APIContainerComponent {
  const { t } = localizer;
  const { id, duel, computer } = game;
  const { match, ending } = duel;
  const names: Pair<string> = [
    userMention(game.challengerId),
    game.opponentId ? userMention(game.opponentId) : '',
  ];
  const title = computer
    ? t('solo.versus', { player: names[0] })
    : t('board.versus', { first: names[0], second: names[1] });
  const seals = commitmentLines(localizer, game);

  return container(
    colourOf(game),
    text(
      matchTerms(localizer, game),
      heading(title, 3),
      stakeLine(localizer, game.stake),
      scoreHeading(match.score, match.recent.at(-1)),
    ),
    (match.rounds > 0 || !ending) &&
      text(...lastRoundLines(localizer, game, names), subtext(recentRoundsLine(localizer, match))),
    seals.length > 0 && text(...seals.map(subtext)),
    divider(),
    ending
      ? text(...endingLines(localizer, game, names), noticeLine(localizer, viewer))
      : text(...turnLines(localizer, game, names), viewer && statusLine(localizer, viewer)),
    game.slow && !ending && row(button(BUTTONS.claim.id(id), t('buttons.claim'))),
    ending ? rematchRow(localizer, game) : moveButtons(localizer, id, duel.openedIn, match.variant),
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
  const hasQuip = computer !== null && hasQuips(variant);
  if (!round) {
    if (!computer) return [t('duel.opening'), t('duel.secret')];
    return [t('solo.opening'), t('solo.prompt'), ...(hasQuip ? [`*${t('solo.goodLuck')}*`] : [])];
  }

  const outcome = judge(variant, ...round);
  const rule = ruleLine(t, variant, ...round) ?? t('board.noPoint');
  const move = moveInSentence(t, round[1]);
  if (!computer) {
    const winner = names[outcome === 'win' ? 0 : 1];
    return [outcome === 'tie' ? t('duel.roundTied', { move }) : t('duel.roundWon', { player: winner }), rule];
  }
  // The joke is picked by the match's id and not at random, so that a redraw shows the same one.
  const quip = QUIPS[(Number(id.slice(-6)) + rounds * 2) % QUIPS.length] ?? QUIPS[0];
  return [
    t(`solo.round.${outcome}`, { move, score: formatScore(score) }),
    rule,
    ...(hasQuip ? [`*${t(`quips.${outcome}.${quip}`)}*`] : []),
  ];
}

function recentRoundsLine({ t }: Localizer, { recent, rounds }: Match): string {
  const shown = recent.slice(-ROUNDS_SHOWN);
  const entries = shown.map(
    ([a, b], index) => `${inlineCode(`#${rounds - shown.length + index + 1}`)} ${emojiOf(a)}${emojiOf(b)}`,
  );
  return rounds === 0 ? t('board.noRounds') : entries.join(EM_SPACE);
}

function turnLines(
  { t, list }: Localizer,
  { duel, computer, slow }: PublicMatch,
  names: Pair<string>,
): string[] {
  const round = bold(t('board.round', { round: duel.match.rounds + 1 }));
  if (computer) return [round];
  const idle = SEATS.filter((seat) => !duel.moved[seat]).map((seat) => names[seat]);
  return [
    round,
    `⏳ ${t('board.waiting', { players: list(idle) })}`,
    subtext(slow ? t('slow.noClock') : countdown(duel.deadline)),
  ];
}

/** The text behind the last round's seal, and the seal of this round: see computer/commitment.ts. */
function commitmentLines({ t }: Localizer, { computer, duel }: PublicMatch): string[] {
  if (!computer) return [];
  const { seal, lastSeal, proof, testing } = computer;
  const round = duel.match.rounds;
  const lines = testing ? [`🧪 ${t('board.testing')}`] : [];
  if (proof && lastSeal) {
    const hash = inlineCode(lastSeal.slice(0, SEAL_DIGITS_REPEATED));
    lines.push(`🔓 ${t('solo.unsealed', { round, hash, proof: inlineCode(proof) })}`);
  } else if (seal) lines.push(`🔓 ${t('solo.unsealedLater')}`);
  if (seal) lines.push(`🔒 ${t('solo.sealed', { round: round + 1, hash: inlineCode(seal) })}`);
  return lines;
}
