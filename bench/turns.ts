// Programs are compared in short turns, so that a change in the machine's pace falls on all alike.
import { figure, median, percentile, printRow, spread } from './figures.js';
import { forSeconds, type Load, type Turn } from './load.js';

const WARM_UP_SECONDS = 5;
/** Reopens the connections that were closed while the others had their turns. */
const LEAD_IN_SECONDS = 0.5;
const TURN_SECONDS = 4;
const ROUNDS = 7;

export async function takeTurns<Name extends string>(
  loads: Record<Name, Load>,
): Promise<Record<Name, Turn[]>> {
  const runs = Object.entries<Load>(loads).map(([name, load]) => ({ name, load, turns: [] as Turn[] }));
  for (const { load } of runs) await load.play(forSeconds(WARM_UP_SECONDS));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { load, turns } of runs) {
      await load.play(forSeconds(LEAD_IN_SECONDS));
      turns.push(await load.play(forSeconds(TURN_SECONDS)));
    }
  }

  const row = (label: string, cell: (turns: Turn[]) => string): void =>
    printRow(label, ...runs.map(({ turns }) => cell(turns)));
  const middle = (label: string, digits: number, read: (turn: Turn) => number): void =>
    row(label, (turns) => figure(median(turns.map(read)), digits));
  const answerTime = (turns: Turn[], percent: number): string =>
    figure(
      percentile(
        turns.flatMap(({ answerMs }) => answerMs),
        percent,
      ),
      1,
    );

  printRow(`median of ${ROUNDS} turns of ${TURN_SECONDS} s`, ...runs.map(({ name }) => name));
  row('matches a second', (turns) => spread(turns.map(({ perSecond }) => perSecond)));
  for (const percent of [50, 99]) row(`answer, p${percent}, ms`, (turns) => answerTime(turns, percent));
  middle('calls a match', 2, (turn) => turn.callsPerMatch);
  middle('resident memory, MB', 0, (turn) => turn.megabytes);
  middle('CPU a match, ms', 2, (turn) => turn.cpuMsPerMatch);
  middle('share of a core, %', 0, (turn) => (turn.cpuMsPerMatch * turn.perSecond) / 10);
  middle("the sandbox's share, %", 0, (turn) => (turn.sandboxMsPerMatch * turn.perSecond) / 10);
  return Object.fromEntries(runs.map(({ name, turns }) => [name, turns])) as Record<Name, Turn[]>;
}

/** Each turn over the other program's turn of the same round. */
export function ratios(
  turns: readonly Turn[],
  others: readonly Turn[],
  measure: 'perSecond' | 'megabytes' | 'cpuMsPerMatch',
): number[] {
  return turns.map((turn, round) => turn[measure] / (others[round]?.[measure] ?? NaN));
}
