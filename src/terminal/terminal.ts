import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { TextDecoder } from 'node:util';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { OperatorError } from '../base/operator-error.js';
import { ENDINGS } from '../text/terminal.js';

const PAUSE_MS = 2000;
/** What a shell reports for a program that Ctrl-C ended. */
const INTERRUPTED = 130;

/** All that a game knows of the outside. */
export interface Terminal {
  say(line: string): void;
  /** The next line, trimmed. Throws an OperatorError when there is none. */
  ask(prompt: string): Promise<string>;
  pause(): Promise<void>;
}

/** Plays a game on the standard streams. Editing and echo are left to the terminal, so pipes get the same text. */
export async function inTerminal(game: (terminal: Terminal) => Promise<void>, pauses = true): Promise<void> {
  const { stdin, stdout } = process;
  process.on('SIGINT', () => {
    leavePrompt();
    console.error(ENDINGS.interrupted);
    process.exit(INTERRUPTED);
  });
  // `question` would drop the lines that a pipe delivers between two prompts; the iterator queues them.
  const reader = createInterface({ input: Readable.from(decode(stdin)), crlfDelay: Infinity });
  // Closing the input below is reported as an error, once nobody is reading.
  reader.on('error', () => {});
  const lines = reader[Symbol.asyncIterator]();
  const terminal: Terminal = {
    say: (line) => stdout.write(`${line}\n`),
    async ask(prompt) {
      stdout.write(prompt);
      const line = await lines.next();
      if (!line.done) return line.value.trim();
      leavePrompt();
      throw new OperatorError(ENDINGS.noInput);
    },
    async pause() {
      if (pauses && stdout.isTTY) await sleep(PAUSE_MS);
    },
  };
  try {
    await game(terminal);
  } finally {
    // An open input would keep the process alive.
    stdin.destroy();
  }
}

/** Keeps a last word on stderr from running on after the prompt. */
function leavePrompt(): void {
  if (process.stdout.isTTY) process.stdout.write('\n');
}

async function* decode(input: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const bytes of input) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
    yield decoder.decode(bytes, { stream: true });
  }
}
