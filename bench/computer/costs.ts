import { hardMove, remember } from '../../src/computer/hard.js';
import { memorySchema } from '../../src/computer/memory-schema.js';
import { HISTORY_LENGTH } from '../../src/computer/model/history.js';
import { advance, type Position } from '../../src/computer/position.js';
import type { Round } from '../../src/rules/match.js';
import { secureRandom } from '../../src/rules/random.js';
import type { Variant } from '../../src/rules/variants.js';
import { type Player, playHard } from './players.js';

const MOVES = 1000;

/** The cost of a move as the bot makes it: parse, check, choose, learn and stringify, with both histories full. */
export function measureCosts(
  player: Player,
  variant: Variant,
): { medianMs: number; cpuMs: number; bytes: number } {
  const classic = playHard(player, 'classic', HISTORY_LENGTH, secureRandom).memory;
  let stored = JSON.stringify(playHard(player, 'rpsls', HISTORY_LENGTH, secureRandom, classic).memory);
  let position: Position = { variant, rounds: 0, recent: [] };

  const before = process.cpuUsage();
  const times = Array.from({ length: MOVES }, () => {
    const start = performance.now();
    const memory = memorySchema.parse(JSON.parse(stored));
    const round: Round = [player(position, secureRandom, memory), hardMove(memory, position, secureRandom)];
    stored = JSON.stringify(remember(memory, position, round));
    position = advance(position, round);
    return performance.now() - start;
  }).sort((a, b) => a - b);

  // Processor time includes garbage collection, and leaves out the wait on a busy machine.
  const { user, system } = process.cpuUsage(before);
  return {
    medianMs: times[MOVES / 2] ?? Number.NaN,
    cpuMs: (user + system) / 1000 / MOVES,
    bytes: Buffer.byteLength(stored),
  };
}
