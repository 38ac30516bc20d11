import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readGames, split } from '../../bench/computer/games.js';
import { playProgram } from '../../bench/computer/program.js';
import { replay } from '../../bench/computer/replay.js';
import { netWins } from '../../bench/computer/score.js';

const alwaysPaper = () => ({ choose: () => 'paper', learn() {} });

function saved(name, text) {
  const folder = mkdtempSync(join(tmpdir(), 'rps-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const program = (source) => `"${process.execPath}" "${saved('program.cjs', source)}"`;

test('a replay scores each person, from a file with a byte-order mark and CRLF', () => {
  const path = saved('games.csv', '\uFEFFgame,moves_a,moves_b\r\n1,rrp,ssr\r\n');

  expect(replay(readGames(path, 'long')[0], alwaysPaper)).toEqual({ net: 2, rounds: 3 });
  expect(replay(readGames(path, 'long')[0], alwaysPaper, 1)).toEqual({ net: 1, rounds: 1 });
  expect(replay(readGames(path, 'short')[0], alwaysPaper)).toEqual({ net: 1, rounds: 6 });
});

test.each([
  ['1,r,s\n', 'must have the line game,moves_a,moves_b'],
  ['game,moves_a,moves_b\n1,r,s\n2,rr,s\n', 'Game 2 of'],
  ['game,moves_a,moves_b\n1,x,s\n', 'Game 1 of'],
])('the file %j is refused', (text, reason) => {
  expect(() => readGames(saved('games.csv', text), 'long')).toThrow(reason);
});

test('no game is both fitted and held out', () => {
  expect(split([1, 2, 3, 4, 5, 6])).toEqual({ fitting: [1, 2, 4, 5], heldOut: [3, 6] });
});

test('the standard error is taken over games', () => {
  const { mean, error } = netWins(
    [
      { net: 10, rounds: 100 },
      { net: 30, rounds: 100 },
    ],
    100,
  );

  expect(mean).toBeCloseTo(20);
  expect(error).toBeCloseTo(10);
});

test("an outside program moves first, then hears the computer's move", async () => {
  const copier = program("console.log('rock'); process.stdin.pipe(process.stdout);");

  expect(await playProgram(copier, alwaysPaper(), 5)).toEqual({ net: 1, rounds: 5 });
});

test.each([
  ["console.log('rock');", 'ended or fell silent in round 2', undefined],
  ["console.log('well');", 'wrote "well" in round 1', undefined],
  ['process.stdin.resume();', 'ended or fell silent in round 1', 200],
])('the program %s is reported', async (source, reason, patienceMs) => {
  await expect(playProgram(program(source), alwaysPaper(), 5, patienceMs)).rejects.toThrow(reason);
});

test('a program that does not exist is reported', async () => {
  await expect(playProgram('./no-such-program', alwaysPaper(), 5)).rejects.toThrow('Cannot start');
});
