import type { Turn } from './load.js';

export function percentile(values: readonly number[], percent: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 50);

export function figure(value: number, digits = 0): string {
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** The median, and the least and greatest after it. */
export function spread(values: readonly number[], digits = 0): string {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)];
  return `${figure(middle, digits)} (${figure(least, digits)} to ${figure(most, digits)})`;
}

export function answerTimes({ answerMs }: Pick<Turn, 'answerMs'>): string {
  const [p50, p99, worst] = [50, 99, 100].map((percent) => figure(percentile(answerMs, percent)));
  return `p50 ${p50} ms, p99 ${p99} ms, worst ${worst} ms`;
}

export function printRow(label: string, ...cells: string[]): void {
  console.log(`  ${label.padEnd(34)}${cells.map((cell) => cell.padEnd(24)).join('')}`.trimEnd());
}

/** A missed target fails the run, once every part has had its say. */
export function printTarget(label: string, measured: string, target: string, isMet: boolean): void {
  printRow(label, measured, `${isMet ? 'meets' : 'MISSES'} the target: ${target}`);
  if (!isMet) process.exitCode = 1;
}
