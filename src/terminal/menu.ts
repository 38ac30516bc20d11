import { MENU } from '../text/terminal.js';
import type { Terminal } from './terminal.js';

interface Entry<T> {
  readonly label: string;
  readonly value: T;
}

/** Shows the entries, numbered from 0, until one of them is picked. */
export async function pickFromMenu<T>(
  terminal: Terminal,
  entries: readonly Entry<T>[],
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
