import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { OperatorError } from '../../src/base/operator-error.js';
import type { Opponent } from '../../src/computer/index.js';
import { parseMove } from '../../src/rules/variants.js';
import { gainOf, type Result } from './score.js';

const PATIENCE_MS = 10_000;

/** One match against an outside program. Each round it writes its move as a line, then reads the computer's. */
export async function playProgram(
  command: string,
  opponent: Opponent,
  rounds: number,
  patienceMs = PATIENCE_MS,
): Promise<Result> {
  // No shell comes between, so that ending the child ends the program.
  const [file = '', ...args] = (command.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
  if (!file) throw new OperatorError('A program needs a command.');
  const child = spawn(file, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child, 'spawn').catch((error: Error) => {
    throw new OperatorError(`Cannot start "${command}": ${error.message}.`);
  });
  // A program may leave without reading the last move. One that leaves sooner is reported below.
  child.stdin.on('error', () => {});
  const output = createInterface({ input: child.stdout });
  const lines = output[Symbol.asyncIterator]();
  const silence = setTimeout(() => output.close(), patienceMs);

  try {
    let net = 0;
    for (let round = 1; round <= rounds; round++) {
      const ours = opponent.choose();
      silence.refresh();
      const line = await lines.next();
      if (line.done) throw new OperatorError(`"${command}" ended or fell silent in round ${round}.`);
      const theirs = parseMove(line.value);
      if (!theirs) {
        throw new OperatorError(`"${command}" wrote "${line.value}" in round ${round}, which is not a move.`);
      }
      child.stdin.write(`${ours}\n`);
      opponent.learn(theirs, ours);
      net += gainOf('classic', ours, theirs);
    }
    return { net, rounds };
  } finally {
    clearTimeout(silence);
    child.kill('SIGKILL');
  }
}
