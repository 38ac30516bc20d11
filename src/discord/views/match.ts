import { bold, inlineCode, subtext } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { recordedWinner } from '../../rules/duel.js';
import { formatScore, type Match, type Pair, SEATS } from '../../rules/match.js';
import { judge } from '../../rules/variants.js';
import { moveInSentence, ruleLine } from '../../text/game-words.js';
import { BUTTONS } from './buttons.js';
import { challengeContainer, challengePing, challengeResultView } from './challenge.js';
import { endingLines, rematchRow } from './ending.js';
import { type GameViews, noticeLine, statusLine, type Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import { mentionOf, nameOf } from './names.js';
import {
  button,
  type Container,
  container,
  countdown,
  divider,
  joinWithDots,
  moveButtons,
  type Row,
  row,
  scoreHeading,
  text,
} from './parts.js';
import { mentions, pingView, resultView, withLink, yourMoveLine } from './pings.js';
import { soloContainer } from './solo.js';
import { matchTerms, stakeLine } from './terms.js';

/** As many as fit on one line of a phone. */
const ROUNDS_SHOWN = 4;
/** Discord shows a run of plain spaces as one. */
const EM_SPACE = '\u2003';

export const matchViews: GameViews<PublicMatch> = {
  board: containerOf,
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

  news(localizer, game, news) {
    const { about, userIds, link } = news;
    if (about === 'result' && game.phase !== 'over') return challengeResultView(localizer, game, news);
    if (about === 'result') {
      const names = namesOf(localizer, game);
      const match = `${localizer.t('board.versus', { first: names[0], second: names[1] })} ${formatScore(game.duel.match.score)}`;
      const lines = [...endingLines(localizer, game, names), withLink(match, news)];
      return resultView(localizer, news, lines, rematchRow(localizer, game));
    }
    if (about === 'lostBoard')
      return pingView(userIds, yourMoveLine(localizer, userIds), movesOfMatch(localizer, game));
    const otherId = userIds.includes(game.challengerId) ? game.opponentId : game.challengerId;
    const names = { players: mentions(userIds), opponent: nameOf(localizer, game, otherId) };
    return pingView(userIds, `🐢 ${localizer.t('pings.moved', names)} ${link}`);
  },
};

function containerOf(localizer: Localizer, game: PublicMatch, viewer?: Viewer): Container {
  // A match against the computer that a host has refused ends as a challenge does.
  if (game.computer && (game.endedAt === null || game.phase === 'over'))
    return soloContainer(localizer, game, game.computer, viewer);
  const hasBegun = game.phase === 'playing' || game.phase === 'over';
  return (hasBegun ? duelContainer : challengeContainer)(localizer, game, viewer);
}

function duelContainer(localizer: Localizer, game: PublicMatch, viewer?: Viewer): Container {
  const { t } = localizer;
  const { id, duel, slow, stake } = game;
  const { match, ending } = duel;
  const names = namesOf(localizer, game);
  const score = text(
    scoreHeading(localizer, match.score, match.recent.at(-1)),
    t('board.versus', { first: names[0], second: names[1] }),
  );
  const lastRound = text(
    ...lastRoundLines(localizer, match, names),
    subtext(recentRoundsLine(localizer, match)),
  );
  if (ending) {
    return container(
      recordedWinner(duel) === undefined ? localizer.colours.quiet : localizer.colours.won,
      text(...endingLines(localizer, game, names), noticeLine(localizer, viewer)),
      divider(),
      score,
      match.rounds > 0 && lastRound,
      text(matchTerms(localizer, game)),
      rematchRow(localizer, game),
    );
  }
  return container(
    localizer.colours.playing,
    score,
    lastRound,
    divider(),
    text(
      stakeLine(localizer, stake),
      ...turnLines(localizer, game, names),
      viewer && statusLine(localizer, viewer),
    ),
    movesOfMatch(localizer, game),
    slow && row(button(BUTTONS.claim.id(id), t('buttons.claim'))),
  );
}

function movesOfMatch(localizer: Localizer, { id, duel }: PublicMatch): Row {
  return moveButtons(localizer, id, duel.openedIn, duel.match.variant);
}

/** Two mentions of the same name would look alike, so namesakes get the names that end in digits of their ids. */
function namesOf(localizer: Localizer, game: PublicMatch): Pair<string> {
  const { challengerId, opponentId, names } = game;
  const areNamesakes = names[challengerId]?.endsWith(`${challengerId.slice(-4)})`);
  const name = (userId: string | null): string =>
    areNamesakes ? nameOf(localizer, game, userId) : mentionOf(localizer, userId);
  return [name(challengerId), name(opponentId)];
}

function lastRoundLines({ t }: Localizer, { variant, recent }: Match, names: Pair<string>): string[] {
  const round = recent.at(-1);
  if (!round) return [t('duel.opening'), t('duel.secret')];
  const outcome = judge(variant, ...round);
  return [
    outcome === 'tie'
      ? t('duel.roundTied', { move: moveInSentence(t, round[1]) })
      : t('duel.roundWon', { player: names[outcome === 'win' ? 0 : 1] }),
    ruleLine(t, variant, ...round) ?? t('board.noPoint'),
  ];
}

function recentRoundsLine({ t, emojiOf }: Localizer, { recent, rounds }: Match): string {
  const shown = recent.slice(-ROUNDS_SHOWN);
  const entries = shown.map(
    ([a, b], index) => `${inlineCode(`#${rounds - shown.length + index + 1}`)} ${emojiOf(a)}${emojiOf(b)}`,
  );
  return rounds === 0 ? t('board.noRounds') : entries.join(EM_SPACE);
}

/** The other terms stood in the challenge and stand in the result, and here would push the score off a phone. */
function turnLines({ t, list }: Localizer, { duel, slow }: PublicMatch, names: Pair<string>): string[] {
  const { rounds, points } = duel.match;
  const idle = SEATS.filter((seat) => !duel.moved[seat]).map((seat) => names[seat]);
  return [
    joinWithDots(bold(t('board.round', { round: rounds + 1 })), t('board.target', { count: points })),
    `⏳ ${t('board.waiting', { players: list(idle) })}`,
    subtext(slow ? `🐢 ${t('slow.noClock')}` : countdown(duel.deadline)),
  ];
}
