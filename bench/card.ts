import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { drawScoreImage } from '../src/discord/views/score-image/score-image.js';

const AT_ONCE = 200;
const DELAY_LIMIT_MS = 50;
const MOVES = { rock: 201, paper: 182, scissors: 168, lizard: 40, spock: 77 };

/** The fullest image there is, a little different each time. */
async function drawOne(number: number): Promise<number> {
  const curve = Array.from({ length: 30 }, (_, step) => Math.round(1500 + 90 * Math.sin(number + step)));
  const png = await drawScoreImage({ curve, moves: { ...MOVES, rock: MOVES.rock + number } });
  if (!png) throw new Error(`Image ${number} was turned away.`);
  return performance.now();
}

/** Run it before any other image is drawn, to time a cold start. It fails if a press would have waited too long. */
export async function benchCard(): Promise<void> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  // The monitor sees a stall only between two of its ticks.
  await sleep(10);
  const started = performance.now();
  const finished = await Promise.all(Array.from({ length: AT_ONCE }, (_, number) => drawOne(number)));
  await sleep(10);
  delay.disable();

  const [first, last] = [Math.min(...finished), Math.max(...finished)];
  const worst = delay.max / 1e6;
  console.log(`Score images, ${AT_ONCE} asked at once from cold`);
  console.log(`  first image              ${(first - started).toFixed(0)} ms`);
  console.log(`  each image after it      ${((last - first) / (AT_ONCE - 1)).toFixed(1)} ms`);
  console.log(`  worst event-loop delay  ${worst.toFixed(1)} ms (limit ${DELAY_LIMIT_MS})`);
  if (worst >= DELAY_LIMIT_MS) process.exitCode = 1;
}
