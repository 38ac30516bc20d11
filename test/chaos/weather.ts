import type { Fault } from '../../src/sandbox/faults.js';
import type { Sandbox } from '../../src/sandbox/sandbox.js';
import type { Chance } from './chance.js';

export type Weather = ReturnType<typeof startWeather>;

/** Of each kind of trouble, for each call that the bot makes. */
const ODDS = 0.01;

const TROUBLES: Record<string, Omit<Fault, 'on'>> = {
  'call delayed': { delayMs: 400 },
  'reply delayed': { delayMs: 400, when: 'after' },
  '429': { status: 429, retryAfterSeconds: 0.2 },
  '500': { status: 500 },
  '502 after taking effect': { status: 502, when: 'after' },
  reset: { reset: true },
  'reset after taking effect': { reset: true, when: 'after' },
};
/** discord.js hides a single failure by trying again. This one goes on until it gives up. */
const HOPELESS = '503 on every try';
const REPEATED = 'interaction delivered twice';

/** The small troubles that never let up, whatever else is broken. */
export function startWeather(sandbox: Sandbox, chance: Chance) {
  const struck = Object.fromEntries([...Object.keys(TROUBLES), HOPELESS, REPEATED].map((name) => [name, 0]));
  const sheltered = new Set<string>();
  const doomed = new Set<string>();
  const tokenOf = ({ path }) => path.split('/')[3];
  let blowing = true;

  function strikes(name: string, odds = ODDS): boolean {
    if (!blowing || !chance.happens(odds)) return false;
    struck[name] += 1;
    return true;
  }

  function isDoomed(request): boolean {
    if (request.kind !== 'callback' || sheltered.has(tokenOf(request))) return false;
    if (!doomed.has(request.path) && strikes(HOPELESS, ODDS / 2)) doomed.add(request.path);
    return doomed.has(request.path);
  }

  sandbox.fault({ on: isDoomed, status: 503, times: Infinity });
  for (const [name, trouble] of Object.entries(TROUBLES)) {
    const on = (request) => !sheltered.has(tokenOf(request)) && strikes(name);
    sandbox.fault({ ...trouble, on, times: Infinity });
  }

  return {
    struck,
    maybeRepeat(interaction) {
      if (strikes(REPEATED, 5 * ODDS)) setTimeout(interaction.deliver, chance.between(0, 200));
      return interaction;
    },
    /** Spares an interaction whose answer is to be timed. */
    shelter(interaction) {
      sheltered.add(interaction.token);
      return interaction;
    },
    stop() {
      blowing = false;
    },
  };
}
