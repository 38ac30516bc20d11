import type { Computer } from '../computer/opponent.js';
import { pick, type Random } from '../rules/random.js';
import { judge, type Move, movesOf } from '../rules/variants.js';
import { moveLabel, ruleLine } from '../text/game-words.js';
import { MENU, SPOCK } from '../text/terminal.js';
import { translator } from '../text/translate.js';
import { habitLineOf } from './computer.js';
import type { Terminal } from './terminal.js';

export const SPOCK_VARIANT = 'rpsls';

const t = translator('en');

/** Single rounds of lizard-Spock from a menu, for as long as the player likes. */
export async function playThrows(terminal: Terminal, computer: Computer, random: Random): Promise<void> {
  terminal.say(SPOCK.greeting);
  await terminal.pause();
  do {
    terminal.say('');
    const theirs = computer.choose();
    const mine = await takeTurns(terminal, random);
    computer.learn(mine, theirs);
    terminal.say('');
    showResult(terminal, mine, theirs, random);
    await terminal.pause();
    terminal.say('');
  } while (await askAgain(terminal));
  const habit = habitLineOf(computer, SPOCK_VARIANT);
  if (habit) terminal.say(habit);
  terminal.say(SPOCK.goodbye);
}

/** The coin only decides who seems to choose first: the computer's move is fixed before the player's is known. */
async function takeTurns(terminal: Terminal, random: Random): Promise<Move> {
  const playerFirst = random() < 0.5;
  terminal.say(pick(playerFirst ? SPOCK.playerFirst : SPOCK.computerFirst, random));
  await terminal.pause();
  if (!playerFirst) await think(terminal, SPOCK.thinking);
  const move = await askMove(terminal);
  if (playerFirst) await think(terminal, SPOCK.wait);
  return move;
}

async function think(terminal: Terminal, line: string): Promise<void> {
  terminal.say(line);
  await terminal.pause();
  terminal.say(SPOCK.chosen);
}

async function askMove(terminal: Terminal): Promise<Move> {
  const entries = movesOf(SPOCK_VARIANT).map((move) => ({ label: moveLabel(t, move), value: move }));
  const move = await pickFromMenu(terminal, entries, SPOCK.move);
  terminal.say(SPOCK.confirmed(moveLabel(t, move)));
  return move;
}

function showResult(terminal: Terminal, mine: Move, theirs: Move, random: Random): void {
  const outcome = judge(SPOCK_VARIANT, mine, theirs);
  const rule = ruleLine(t, SPOCK_VARIANT, mine, theirs);
  terminal.say(SPOCK.reveal(moveLabel(t, mine), moveLabel(t, theirs)));
  terminal.say(`${SPOCK.outcomes[outcome]} ${pick(SPOCK.quips[outcome], random)}`);
  if (rule) terminal.say(rule);
}

function askAgain(terminal: Terminal): Promise<boolean> {
  terminal.say(SPOCK.again);
  const entries = [
    { label: SPOCK.yes, value: true },
    { label: SPOCK.no, value: false },
  ];
  return pickFromMenu(terminal, entries, SPOCK.answer);
}

/** Shows the entries, numbered from 0, until one of them is picked. */
async function pickFromMenu<T>(
  terminal: Terminal,
  entries: { label: string; value: T }[],
  prompt: string,
): Promise<T> {
  for (;;) {
    for (const [key, { label }] of entries.entries()) terminal.say(MENU.entry(key, label));
    const answer = await terminal.ask(prompt);
    const entry = entries.find((_, key) => String(key) === answer);
    if (entry) return entry.value;
    terminal.say(errorFor(answer));
  }
}

function errorFor(answer: string): string {
  // Characters as a person counts them: an emoji is one.
  const [first, second] = new Intl.Segmenter().segment(answer);
  if (!first) return MENU.empty;
  return second ? MENU.tooLong : MENU.unlisted;
}
