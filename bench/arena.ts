import { setTimeout as sleep } from 'node:timers/promises';
import { commands } from '../commands/index.js';
import { MINUTE, SECOND } from '../src/base/time.js';
import { MOST_IN_AN_ARENA, NO_PAIRING_IN_LAST } from '../src/rules/arena.js';
import { buttonsOf, type Message, textOf } from '../src/sandbox/message.js';
import type { User } from '../src/sandbox/people.js';
import { type Sandbox, startSandbox } from '../src/sandbox/sandbox.js';
import type { Answer } from '../src/sandbox/state.js';
import { startRedis } from '../test/support/redis.js';
import { answerTimes, figure, median, percentile, printRow, printTarget } from './figures.js';
import { createLoad, forSeconds } from './load.js';
import { atEndOfPart, newDatabase, newSandbox, type Stage, startBot } from './stage.js';

const MOVES = ['Rock', 'Paper', 'Scissors'];
const LATENCY_MS = [100, 400] as const;
const THINKING_MS = [500, 3000] as const;
const JOINING_MS = [0, 5000] as const;
const DUEL_TURNS = 7;
const DUEL_TURN_SECONDS = 4;

const between = ([least, most]: readonly [number, number]): number => least + Math.random() * (most - least);

/** What the players have met with, all together. */
interface Tally {
  readonly answers: Promise<Answer>[];
  /** From the board that showed a match's result to the one that showed the next opponent. */
  readonly waitsMs: number[];
  wins: number;
  voids: number;
  sawTheEnd: number;
}

export function benchArena(): Promise<void> {
  return measure('SQLite', async () => newDatabase());
}

export function benchRedisArena(): Promise<void> {
  return measure('a Redis that shares this machine', async () => {
    const redis = await startRedis();
    atEndOfPart(redis.stop);
    return redis.url;
  });
}

async function measure(store: string, emptyDatabase: () => Promise<string>): Promise<void> {
  console.log(`${MOST_IN_AN_ARENA} players in an arena of one minute, on ${store}`);
  printRow('each call to Discord takes', `${LATENCY_MS.join(' to ')} ms`);
  printRow('each player thinks for', `${THINKING_MS.join(' to ')} ms a move`);
  const duelMegabytes = await memoryOfDuels(await emptyDatabase());

  const definitions = commands.map(({ definition }) => definition);
  const sandbox = await startSandbox({ commands: definitions, latencyMs: () => between(LATENCY_MS) });
  atEndOfPart(sandbox.stop);
  const stage = await startBot(sandbox, await emptyDatabase());
  const place = sandbox.addPlace();
  const booking = sandbox.command(sandbox.addUser({ name: 'Host' }), place, 'rps arena', {
    'starts-in': 0,
    minutes: 1,
  });
  const { message: board } = await booking.answer;
  if (!board) throw new Error('The host got no board.');
  const pairingEndsAt = performance.now() + MINUTE - NO_PAIRING_IN_LAST;

  const tally: Tally = { answers: [], waitsMs: [], wins: 0, voids: 0, sawTheEnd: 0 };
  const watchers = new Map<string, (board: Message) => void>();
  sandbox.events.on(
    'change',
    (message) => message.private && watchers.get(message.origin?.user.id ?? '')?.(message),
  );
  const lastWaits: (() => void)[] = [];
  for (let number = 0; number < MOST_IN_AN_ARENA; number++) {
    const user = sandbox.addUser({ name: `Player${number}` });
    const player = createPlayer(sandbox, user, tally);
    watchers.set(user.id, player.see);
    lastWaits.push(() => player.countUnfinishedWait(pairingEndsAt));
    setTimeout(() => player.press(board, 'Join'), between(JOINING_MS));
  }
  const isOver = (): boolean =>
    tally.sawTheEnd === MOST_IN_AN_ARENA && textOf(booking.original() ?? board).includes('🏆');
  const megabytes = await peakMemory(stage, isOver);
  for (const count of lastWaits) count();

  const answers = await Promise.all(tally.answers);
  const unanswered = answers.filter(({ failure }) => failure).length;
  const [wait, longWait] = [median(tally.waitsMs) / SECOND, percentile(tally.waitsMs, 99) / SECOND];
  const announced = sandbox
    .messages(sandbox.bot, place)
    .filter(({ content }) => content.includes('wins the arena')).length;
  const ratio = megabytes / duelMegabytes;
  printRow(
    'played',
    `${figure(answers.length)} presses, ${figure(tally.wins)} matches won, ${figure(tally.voids / 2)} without a result`,
  );
  printRow('answer times', answerTimes({ answerMs: answers.map(({ ms }) => ms) }));
  printRow('redraws of the public board', figure(booking.original()?.edits ?? NaN));
  printRow('resident memory, MB', `${figure(megabytes)} at its peak, and ${figure(duelMegabytes)} in duels`);
  printTarget('presses unanswered', figure(unanswered), '0', unanswered === 0);
  printTarget(
    'median wait for an opponent',
    `${figure(wait, 2)} s (p99 ${figure(longWait, 2)} s)`,
    'under 3 s',
    wait < 3,
  );
  printTarget("memory over the duels'", figure(ratio, 2), '1.5 at most', ratio <= 1.5);
  printTarget(
    'players shown the end',
    figure(tally.sawTheEnd),
    figure(MOST_IN_AN_ARENA),
    tally.sawTheEnd === MOST_IN_AN_ARENA,
  );
  printTarget('announcements of the winner', figure(announced), '1', announced === 1);
}

/** Someone who watches their private board, and makes a random move in each round that it shows them. */
function createPlayer(sandbox: Sandbox, user: User, tally: Tally) {
  let round: string | undefined;
  let freeSince: number | undefined;

  function press(message: Message, label: string): void {
    tally.answers.push(sandbox.press(user, message, label).answer);
  }

  function see(board: Message): void {
    const text = textOf(board);
    if (text.includes('The arena is over')) {
      if (round !== 'over') tally.sawTheEnd += 1;
      round = 'over';
      return;
    }
    const shown = buttonsOf(board).find(({ label, disabled }) => label === 'Rock' && !disabled)?.custom_id;
    if (shown === round) return;
    round = shown;
    if (shown === undefined) {
      freeSince = performance.now();
      if (text.includes('Beat ')) tally.wins += 1;
      if (text.includes('No result')) tally.voids += 1;
      return;
    }
    if (freeSince !== undefined) tally.waitsMs.push(performance.now() - freeSince);
    freeSince = undefined;
    const move = MOVES[Math.floor(Math.random() * MOVES.length)] ?? '';
    setTimeout(() => round === shown && press(board, move), between(THINKING_MS));
  }

  /** Someone who was free well before the pairing stopped, and was never paired again, waited for ever. */
  function countUnfinishedWait(pairingEndsAt: number): void {
    if (freeSince !== undefined && freeSince < pairingEndsAt - 3 * SECOND) tally.waitsMs.push(Infinity);
  }

  return { press, see, countUnfinishedWait };
}

/** The median over the turns, as in the duel benchmark. */
async function memoryOfDuels(databaseUrl: string): Promise<number> {
  const stage = await startBot(await newSandbox(), databaseUrl);
  const load = createLoad(stage, 'rated');
  const megabytes: number[] = [];
  for (let turn = 0; turn < DUEL_TURNS; turn++)
    megabytes.push((await load.play(forSeconds(DUEL_TURN_SECONDS))).megabytes);
  await stage.stop();
  return median(megabytes);
}

async function peakMemory(stage: Stage, isOver: () => boolean): Promise<number> {
  let peak = 0;
  for (const outOfPatience = forSeconds(90); !isOver() && !outOfPatience(); await sleep(SECOND / 2)) {
    peak = Math.max(peak, (await stage.usage()).megabytes);
  }
  // The announcement may still be on its way.
  await sleep(SECOND);
  return peak;
}
