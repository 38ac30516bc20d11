import { setTimeout as sleep } from 'node:timers/promises';
import { MOST_IN_A_GROUP } from '../src/rules/group.js';
import type { Interaction } from '../src/sandbox/interaction.js';
import { type Message, textOf } from '../src/sandbox/message.js';
import type { Sandbox } from '../src/sandbox/sandbox.js';
import { startRedis } from '../test/support/redis.js';
import { answerTimes, figure, printRow, printTarget } from './figures.js';
import { atEndOfPart, newDatabase, newSandbox, startBot } from './stage.js';

const MOVES = ['Rock', 'Paper', 'Scissors'];
/** Longer than the pause between two redraws of a busy board, so that the last one is counted. */
const QUIET_MS = 1500;

export async function benchGroup(): Promise<void> {
  await measure('SQLite', newDatabase());
}

export async function benchRedisGroup(): Promise<void> {
  const redis = await startRedis();
  atEndOfPart(redis.stop);
  await measure('a Redis that shares this machine', redis.url);
}

/** The bot has only just started, so none of its code is warm. */
async function measure(store: string, databaseUrl: string): Promise<void> {
  console.log(`${MOST_IN_A_GROUP} people throwing at once in one group, on ${store}`);
  const { sandbox } = await startBot(await newSandbox(Infinity), databaseUrl);
  const host = sandbox.addUser({ name: 'Host' });
  const board = await answerTo(sandbox.command(host, sandbox.addPlace(), 'rps group', { seconds: 840 }));
  const throws = Array.from({ length: MOST_IN_A_GROUP }, (_, number) => ({
    user: sandbox.addUser({ name: `Player${number}` }),
    move: MOVES[number % MOVES.length] ?? '',
  }));

  const callsBefore = await callsOnceQuiet(sandbox);
  const presses = throws.map(({ user, move }) => sandbox.press(user, board, move));
  const answers = await Promise.all(presses.map(({ answer }) => answer));
  const calls = ((await callsOnceQuiet(sandbox)) - callsBefore) / throws.length;
  const confirmed = presses.filter(isConfirmed).length;

  const revealed = textOf(await answerTo(sandbox.press(host, board, 'Reveal')));
  const counted = MOVES.map((move) => Number(new RegExp(`${move} × (\\d+)`).exec(revealed)?.[1])).join(', ');
  const thrown = MOVES.map((move) => throws.filter((one) => one.move === move).length).join(', ');

  printRow('answer times', answerTimes({ answerMs: answers.map(({ ms }) => ms) }));
  printTarget('confirmed in time', figure(confirmed), figure(throws.length), confirmed === throws.length);
  printTarget('counted of each move', counted, thrown, counted === thrown);
  printTarget('calls a throw', figure(calls, 3), '1.2 at most', calls <= 1.2);
}

/** The sandbox takes no answer after Discord's three seconds, so a late one leaves no message. */
function isConfirmed(press: Interaction): boolean {
  return [press.original(), ...press.followUps].some(
    (message) => message?.private && textOf(message).includes('Your throw is in'),
  );
}

async function answerTo(interaction: Interaction): Promise<Message> {
  const { failure } = await interaction.answer;
  const message = interaction.original();
  if (failure || !message) throw new Error(`The host got no board: ${failure ?? 'it was deferred'}.`);
  return message;
}

async function callsOnceQuiet({ requests }: Sandbox): Promise<number> {
  let calls: number;
  do {
    calls = requests.length;
    await sleep(QUIET_MS);
  } while (requests.length > calls);
  return calls;
}
