import { ButtonStyle, heading, inlineCode, subtext, userMention } from 'discord.js';
import type { Difficulty } from '../../computer/difficulty.js';
import type { PublicComputer, PublicMatch } from '../../referee/game/public-game.js';
import { recordedWinner } from '../../rules/duel.js';
import { formatScore, type Match } from '../../rules/match.js';
import { judge } from '../../rules/variants.js';
import { moveInSentence, ruleLine } from '../../text/game-words.js';
import { BUTTONS } from './buttons.js';
import { endingLines } from './ending.js';
import { noticeLine, statusLine, type Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import {
  button,
  type Container,
  container,
  joinWithDots,
  moveButtons,
  row,
  scoreHeading,
  text,
} from './parts.js';

const SEAL_DIGITS_REPEATED = 8;
const EASIEST_FIRST = ['easy', 'random', 'hard'] as const satisfies readonly Difficulty[];

/** This is the first board that anyone sees, so it has only the last round, the score and the moves. */
export function soloContainer(
  localizer: Localizer,
  game: PublicMatch,
  computer: PublicComputer,
  viewer?: Viewer,
): Container {
  const { t, commands, colours } = localizer;
  const { id, challengerId, duel } = game;
  const { match, ending } = duel;
  const level = joinWithDots(
    t(`difficulties.${computer.difficulty}`),
    computer.testing && `🧪 ${t('board.testing')}`,
  );
  const score = text(
    ...(match.rounds > 0 || !ending ? lastRoundLines(localizer, match) : []),
    subtext(
      joinWithDots(
        userMention(challengerId),
        !ending && t('board.round', { round: match.rounds + 1 }),
        t('board.target', { count: match.points }),
        level,
      ),
    ),
    ...(computer.showsSeals ? sealLines(localizer, computer, match.rounds).map(subtext) : []),
    viewer && !ending && statusLine(localizer, viewer),
  );
  if (!ending) {
    // Without its row, the moves would drop under the thumb that has just pressed it.
    const verify = { ...button(BUTTONS.verify.id(id), t('buttons.verify')), disabled: computer.showsSeals };
    const moves = moveButtons(localizer, id, duel.openedIn, match.variant);
    return container(colours.playing, score, moves, row(verify));
  }

  const winner = recordedWinner(duel);
  const hasData = game.host?.hasData;
  const nextLevel =
    winner !== undefined &&
    !hasData &&
    EASIEST_FIRST[EASIEST_FIRST.indexOf(computer.difficulty) + (winner === 0 ? 1 : -1)];
  const again = (difficulty: Difficulty): string =>
    BUTTONS.soloRematch.id(challengerId, match.points, match.variant, difficulty);
  const rematchId = hasData ? BUTTONS.storedRematch.id(id) : again(computer.difficulty);
  return container(
    winner === undefined ? colours.quiet : winner === 0 ? colours.won : colours.lost,
    text(...endingLines(localizer, game, [userMention(challengerId), '']), noticeLine(localizer, viewer)),
    score,
    localizer.offers('challenge') && text(subtext(t('solo.challengeHint', commands))),
    row(
      button(rematchId, t('buttons.rematch'), ButtonStyle.Primary),
      nextLevel && button(again(nextLevel), t('buttons.tryLevel', { level: t(`difficulties.${nextLevel}`) })),
    ),
  );
}

function lastRoundLines(localizer: Localizer, { variant, recent, score }: Match): string[] {
  const { t, emojiOf } = localizer;
  const round = recent.at(-1);
  if (!round) return [scoreHeading(localizer, score, null), t('solo.opening'), t('solo.prompt')];
  return [
    heading(round.map(emojiOf).join(' ')),
    t(`solo.round.${judge(variant, ...round)}`, {
      move: moveInSentence(t, round[1]),
      score: formatScore(score),
    }),
    ruleLine(t, variant, ...round) ?? t('board.noPoint'),
  ];
}

/** The text behind the last round's seal, and the seal of this round: see computer/commitment.ts. */
function sealLines({ t }: Localizer, { seal, lastSeal, proof }: PublicComputer, round: number): string[] {
  const opened =
    proof && lastSeal
      ? t('solo.unsealed', {
          round,
          hash: inlineCode(lastSeal.slice(0, SEAL_DIGITS_REPEATED)),
          proof: inlineCode(proof),
        })
      : t('solo.unsealedLater');
  const sealed = seal ? [`🔒 ${t('solo.sealed', { round: round + 1, hash: inlineCode(seal) })}`] : [];
  return [`🔓 ${opened}`, ...sealed, t('solo.howToCheck')];
}
