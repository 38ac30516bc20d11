import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, MINUTE } from '../../src/base/time.js';
import { games } from '../../src/referee/documents/game.js';
import type { Fault } from '../../src/sandbox/faults.js';
import { textOf } from '../../src/sandbox/message.js';
import type { Sandbox } from '../../src/sandbox/sandbox.js';
import { keyOf } from '../../src/store/documents.js';
import { openBackend, sqlitePath } from '../../src/store/open.js';
import { DAMAGE, overwrite } from '../support/damage.js';
import type { BotProcess } from './bot-process.js';
import type { Chance } from './chance.js';
import type { Database, Outage } from './databases.js';
import { TURN_MS, until } from './patience.js';
import type { Weather } from './weather.js';

const APOLOGY = /Something went wrong|taking too long/;
/** On a fast clock, a move that is typed in a round's first second is taken for the last round's. */
const TIME_TO_TYPE_MS = 1200;

interface Stage {
  readonly sandbox: Sandbox;
  readonly bot: BotProcess;
  readonly database: Database;
  readonly weather: Weather;
  readonly chance: Chance;
}

/** The large faults, which come one at a time. A long one outlasts a turn, so every live deadline passes in it. */
export function createStorms({ sandbox, bot, database, weather, chance }: Stage) {
  /** What came of each press that was made while the store was away. */
  const witnessed: { ms: number; problem?: string }[] = [];
  const briefly = () => sleep(chance.between(100, 1500));
  const overATurn = () => sleep(TURN_MS + chance.between(200, 800));

  const hasCopies = (count: number) =>
    sandbox.connectedShards().length === count * sandbox.application.shards;

  /** Gives a function that sends commands as a new user, who is outside the crowd and spared the small troubles. */
  function addBystander() {
    const [user, place] = [sandbox.addUser({ name: 'Bystander' }), sandbox.addPlace()];
    return (name, options = {}) => weather.shelter(sandbox.command(user, place, name, options));
  }

  async function kill(downtime: () => Promise<void>): Promise<void> {
    await bot.kill();
    await downtime();
    bot.start();
  }

  async function dropGateway(downtime: () => Promise<void>): Promise<void> {
    const admit = sandbox.refuseGateway();
    sandbox.dropGateway();
    await downtime();
    admit();
  }

  /** The resume host stays down until the bot has found its own way back. */
  async function refuseResume(): Promise<void> {
    const admit = sandbox.refuseResume();
    sandbox.dropGateway();
    await until('the bot to go back to the main gateway', () => hasCopies(1)).finally(admit);
  }

  /** A wait of over ten seconds is not one that discord.js is left to sit out. */
  async function limitAnswers(): Promise<void> {
    const lift = sandbox.fault({
      on: 'callback',
      status: 429,
      scope: 'global',
      retryAfterSeconds: 11,
      times: Infinity,
    });
    await sleep(1000).finally(lift);
    await sleep(11_000);
  }

  /** With no stated end, the bot doubles its wait, so it may stay away for as long again. */
  async function refuseCalls(refusal: Partial<Fault>): Promise<void> {
    const on = ['callback', 'edit', 'follow-up'] as const;
    const lift = sandbox.fault({ on, retryAfterSeconds: null, times: Infinity, ...refusal });
    await overATurn().finally(lift);
    await overATurn().then(overATurn);
  }

  /** A bystander's match must go on in private replies. */
  async function deleteBoard(): Promise<void> {
    const run = addBystander();
    sandbox.deleteMessage((await run('rps start', { points: 9 }).answer).message);
    for (const round of [2, 3]) {
      await sleep(TIME_TO_TYPE_MS);
      const { message } = await run('rps throw', { move: 'rock' }).answer;
      if (!message || !textOf(message).includes(`Round ${round}`))
        throw new Error('A deleted board stopped its match.');
    }
  }

  async function hangEdits(): Promise<void> {
    const over = overATurn();
    const lift = sandbox.fault({ on: 'edit', until: over, times: Infinity });
    await over.finally(lift);
  }

  async function overlapDeploy(): Promise<void> {
    bot.start();
    await until('a second copy to log in', () => hasCopies(2));
    await overATurn();
    await bot.stopOldest();
  }

  /** The crowd's records must add up, so the game that is lost is a bystander's. Its clock falls due meanwhile. */
  async function damageGame(text: string | undefined): Promise<void> {
    const run = addBystander();
    const lost = run('rps open');
    await lost.answer;
    const backend = await openBackend(database.url);
    await overwrite(backend, keyOf(games, lost.id), text).finally(() => backend.close());
    await overATurn();
    const { message } = await run('rps open').answer;
    if (!message || message.private) throw new Error('A damaged game kept its player from starting another.');
  }

  /** A bystander's challenge must lapse as it would have. */
  async function setClockBack(): Promise<void> {
    const run = addBystander();
    const challenge = run('rps open');
    await challenge.answer;
    bot.stepClock(-HOUR);
    await until('a challenge to lapse', () => textOf(challenge.original()).includes('lapsed'));
    bot.stepClock(HOUR);
  }

  async function blip(outage: Outage): Promise<void> {
    const mend = await outage();
    await briefly();
    await mend();
  }

  async function longOutage(outage: Outage): Promise<void> {
    const [user, place] = [sandbox.addUser({ name: 'Witness' }), sandbox.addPlace()];
    const start = (where) => weather.shelter(sandbox.command(user, where, 'rps start', { points: 3 }));
    const { message: board } = await start(place).answer;
    if (!board || board.private) throw new Error('A match could not be started between two faults.');

    const mend = await outage();
    const presses = [0, 1, 2, 3, 4, 5].map(async (nth) => {
      await sleep(nth * 400);
      await witness(
        nth % 2 ? start(sandbox.addPlace()) : weather.shelter(sandbox.press(user, board, 'Rock')),
      );
    });
    await Promise.all([overATurn(), ...presses]).finally(mend);
  }

  /** The sandbox fails an interaction at three seconds, as Discord does. */
  async function witness(interaction): Promise<void> {
    const { failure, message, ms } = await interaction.answer;
    if (failure) return void witnessed.push({ ms, problem: `A press failed (${failure}).` });
    // A press that was held open at two seconds gets its words in a follow-up.
    await until('words for a press that was acknowledged', () => message ?? interaction.followUps[0]);
    const reply = message ?? interaction.followUps[0];
    const isRight = reply.private && APOLOGY.test(textOf(reply));
    witnessed.push({ ms, problem: isRight ? undefined : `A press got ${JSON.stringify(textOf(reply))}.` });
  }

  const storms: Record<string, () => Promise<void>> = {
    'bot killed, briefly': () => kill(briefly),
    'bot killed, for over a turn': () => kill(overATurn),
    'gateway dropped, briefly': () => dropGateway(briefly),
    'gateway dropped, for over a turn': () => dropGateway(overATurn),
    'resume host down': refuseResume,
    'answers limited, for over a turn': limitAnswers,
    'edits hung, for over a turn': hangEdits,
    'two copies, for over a turn': overlapDeploy,
    'calls limited with no stated end': () => refuseCalls({ status: 429, scope: 'global' }),
    'blocked by Cloudflare': () => refuseCalls({ status: 403, cloudflare: true }),
    'clock set back': setClockBack,
    'clock set forward': async () => bot.stepClock(MINUTE),
    'a board deleted': deleteBoard,
    'a game damaged': () => damageGame(DAMAGE.invalid),
    'a game missing': () => damageGame(DAMAGE.missing),
  };
  const sqliteFile = sqlitePath(database.url);
  if (process.platform === 'linux') {
    // With a server, only the log is on the bot's disk.
    storms['disk full'] = () => (sqliteFile ? longOutage(bot.fillDisk) : blip(bot.fillDisk));
  }
  for (const [name, outage] of Object.entries(database.outages)) {
    storms[`${name}, briefly`] = () => blip(outage);
    storms[`${name}, for over a turn`] = () => longOutage(outage);
  }
  return { storms, witnessed };
}
