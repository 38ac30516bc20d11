import type { Computer } from '../computer/opponent.js';
import { createMatch, formatScore, MAX_POINTS, playRound, winnerOf } from '../rules/match.js';
import { judge, type Move, movesOf, parseMove, type Variant } from '../rules/variants.js';
import { moveInSentence } from '../text/game-words.js';
import { PLAY } from '../text/terminal.js';
import { translator } from '../text/translate.js';
import type { Terminal } from './terminal.js';

const t = translator('en');

/** One match, first to N, with typed moves. */
export async function playMatch(terminal: Terminal, computer: Computer, variant: Variant): Promise<void> {
  let match = createMatch(await askPoints(terminal), variant);
  while (winnerOf(match) === undefined) {
    const theirs = computer.choose();
    const mine = await askMove(terminal, variant);
    computer.learn(mine, theirs);
    match = playRound(match, mine, theirs);
    const details = { move: moveInSentence(t, theirs), score: formatScore(match.score) };
    terminal.say(t(`solo.round.${judge(variant, mine, theirs)}`, details));
  }
  terminal.say(t(winnerOf(match) === 0 ? 'solo.won' : 'solo.lost'));
}

async function askPoints(terminal: Terminal): Promise<number> {
  for (;;) {
    const answer = await terminal.ask(PLAY.points);
    const points = Number(answer);
    if (/^\d+$/.test(answer) && points >= 1 && points <= MAX_POINTS) return points;
    terminal.say(PLAY.badPoints(MAX_POINTS));
  }
}

async function askMove(terminal: Terminal, variant: Variant): Promise<Move> {
  const names = movesOf(variant).map((move) => moveInSentence(t, move));
  for (;;) {
    const move = parseMove(await terminal.ask(PLAY.move(names)), variant);
    if (move) return move;
    terminal.say(PLAY.badMove(names));
  }
}
