import { secureRandom } from '../src/rules/random.js';
import type { Variant } from '../src/rules/variants.js';
import { type ComputerFlags, computerFor, habitLineOf } from '../src/terminal/computer.js';
import { playMatch } from '../src/terminal/play.js';
import { playThrows, SPOCK_VARIANT } from '../src/terminal/spock.js';
import { inTerminal } from '../src/terminal/terminal.js';

export async function play(flags: ComputerFlags & { variant: Variant }): Promise<void> {
  const computer = computerFor(flags, flags.variant, secureRandom);
  await inTerminal((terminal) => playMatch(terminal, computer, flags.variant));
  // On stderr, because stdout has the same fixed wording at every difficulty.
  const habit = habitLineOf(computer, flags.variant);
  if (habit) console.error(habit);
}

export async function spock(flags: ComputerFlags & { pause: boolean }): Promise<void> {
  const computer = computerFor(flags, SPOCK_VARIANT, secureRandom);
  await inTerminal((terminal) => playThrows(terminal, computer, secureRandom), flags.pause);
}
