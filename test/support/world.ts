import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { Permission } from '../../src/sandbox/constants.js';
import type { Interaction } from '../../src/sandbox/interaction.js';
import type { OptionValues } from '../../src/sandbox/invocation.js';
import { buttonsOf, type Message, textOf } from '../../src/sandbox/message.js';
import type { Place, User } from '../../src/sandbox/people.js';
import type { SandboxOptions } from '../../src/sandbox/sandbox.js';
import { type Bot, type BotOptions, startBot } from '../../src/standalone.js';
import type { Backend } from '../../src/store/backend.js';
import { openBackend, openStore } from '../../src/store/open.js';
import { createStore } from '../../src/store/store.js';
import { scratchFolder } from './process.js';
import { startSandbox } from './sandbox.js';

interface WorldOptions
  extends Partial<Pick<BotOptions, 'turnSeconds' | 'testing' | 'rateLimit' | 'random' | 'host'>> {
  readonly sandbox?: SandboxOptions;
  /** Stands between the bot and SQLite, to make calls slow or fail. */
  readonly wrapBackend?: (backend: Backend) => Backend;
  /** For a test whose faults make the bot send late or repeated answers. */
  readonly allowViolations?: boolean;
  readonly databaseUrl?: string;
  /** How far the bot's clock is ahead of Discord's. */
  readonly clockError?: number;
}

type Person = ReturnType<Awaited<ReturnType<typeof startWorld>>['addPerson']>;
type View = ReturnType<Awaited<ReturnType<typeof startWorld>>['view']>;

/**
 * The real bot on a real SQLite file, logged in to a sandbox, with Ann, Ben and Cat in one channel.
 * The computer is in testing mode, so it plays rock, paper, scissors in turn. Only time is made up.
 */
export async function startWorld(options: WorldOptions = {}) {
  // Noon, so that no test crosses midnight by accident.
  let offset = Date.UTC(2030, 0, 7, 12) - Date.now();
  const now = () => Date.now() + offset;
  let { clockError = 0 } = options;
  const sandbox = await startSandbox({ now: () => now() - clockError, ...options.sandbox });
  const databaseUrl = options.databaseUrl ?? `sqlite://${join(scratchFolder(), 'rps.db')}`;
  await (await openStore(databaseUrl)).close();
  const backend = await openBackend(databaseUrl);
  const store = createStore(options.wrapBackend?.(backend) ?? backend);
  const logs: { level: number; msg: string }[] = [];
  const log = pino({ level: 'warn' }, { write: (line) => void logs.push(JSON.parse(line)) });
  const { turnSeconds = 300, testing = true, rateLimit = 0, random, host } = options;
  /** What a host's listeners would be told, as `[event, payload]`. */
  const events: unknown[][] = [];
  const emit = (...event) => void events.push(event);
  const { token, apiUrl } = sandbox;
  const start = () =>
    startBot({ token, apiUrl, store, log, emit, turnSeconds, testing, rateLimit, random, now, host });

  let bot: Bot | undefined = await start();
  const stopBot = async () => {
    await bot?.stop();
    bot = undefined;
  };
  onTestFinished(async () => {
    await stopBot();
    await Promise.all([store.close(), sandbox.stop()]);
    if (!options.allowViolations) expect(sandbox.violations.map(({ detail }) => detail)).toEqual([]);
  });
  const channel = sandbox.addPlace();

  /** A message that keeps up with its edits. `snapshot` is a copy that does not. */
  function view(first: Message, { follows = false } = {}) {
    const afterMoves = (message: Message): Message => {
      const movedTo = follows && sandbox.message(/has moved: \S+\/(\d+)$/.exec(textOf(message))?.[1] ?? '');
      return movedTo ? afterMoves(movedTo) : message;
    };
    const current = () => afterMoves(sandbox.message(first.id) ?? first);
    return {
      id: first.id,
      private: first.private,
      pinged: first.pinged,
      /** The same board, wherever it has moved to. */
      get followed() {
        return view(first, { follows: true });
      },
      get snapshot() {
        return current();
      },
      get text() {
        return textOf(current());
      },
      get buttons() {
        return buttonsOf(current()).map(({ label }) => label);
      },
      get score() {
        return /\(\d+-\d+\)/.exec(textOf(current()))?.[0];
      },
    };
  }

  /** Waits until the bot has done all that an interaction leads to, and gives its answer. */
  async function answerTo(interaction: Interaction) {
    const { failure } = await interaction.answer;
    expect(failure).toBeUndefined();
    await bot?.idle();
    const message = interaction.followUps.find((sent) => sent.private) ?? interaction.original();
    if (!message) throw new Error('The interaction left no message.');
    return view(message);
  }

  function addPerson(name: string, traits: Partial<User> = {}) {
    const user = sandbox.addUser({ name, ...traits });
    const command = (path: string, values?: OptionValues, place: Place = channel) =>
      answerTo(sandbox.command(user, place, path, values));
    return {
      user,
      id: user.id,
      mention: `<@${user.id}>`,
      /** Runs a subcommand of `/rps`. */
      run: (name: string, values?: OptionValues, place?: Place) => command(`rps ${name}`, values, place),
      admin: (name: string, values?: OptionValues, place?: Place) =>
        command(`rps-admin ${name}`, values, place),
      press: (on: { snapshot: Message } | Message, label: string) =>
        answerTo(sandbox.press(user, 'snapshot' in on ? on.snapshot : on, label)),
      /** The first line of their score, such as `3 wins, 1 loss`. */
      record: async (place?: Place) =>
        /\d+ wins?, \d+ loss(es)?/.exec((await command('rps score', {}, place)).text)?.[0],
      pings: () => sandbox.pings(user).map(textOf),
    };
  }

  return {
    sandbox,
    store,
    backend,
    databaseUrl,
    logs,
    events,
    channel,
    now,
    view,
    answerTo,
    addPerson,
    ann: addPerson('Ann'),
    ben: addPerson('Ben'),
    cat: addPerson('Cat'),
    /** Has Manage Server. */
    mod: addPerson('Mod', { permissions: Permission.manageServer }),
    /** Resolves when the bot has nothing under way. */
    idle: async () => bot?.idle(),
    stopBot,
    async startBot() {
      bot = await start();
    },
    /** Moves time on without ringing any alarm. */
    skip(milliseconds: number) {
      offset += milliseconds;
    },
    /** Sets the bot's clock back, while Discord's runs on. */
    setClockBack(milliseconds: number) {
      offset -= milliseconds;
      clockError -= milliseconds;
    },
    /** Moves time on, and lets the bot do what has fallen due. */
    async wait(milliseconds: number) {
      offset += milliseconds;
      await bot?.sweep();
      await bot?.idle();
    },
    /** The newest public message in a place. */
    latest(place: Place = channel) {
      const message = sandbox.messages(sandbox.bot, place).at(-1);
      if (!message) throw new Error('Nothing was posted.');
      return view(message);
    },
  };
}

/** An accepted challenge from `first` to `second`. */
export async function startDuel(first: Person, second: Person, terms: OptionValues = {}, place?: Place) {
  const board = await first.run('challenge', { opponent: second.user, ...terms }, place);
  await second.press(board, 'Accept');
  return board;
}

/** One round that `winner` takes. */
export async function winRound(board: View, winner: Person, loser: Person) {
  await winner.press(board, 'Paper');
  await loser.press(board, 'Rock');
}

/** A whole one-point duel. */
export async function beat(winner: Person, loser: Person, place?: Place) {
  const board = await startDuel(winner, loser, { points: 1 }, place);
  await winRound(board, winner, loser);
  return board;
}

/** Holds something back until the test opens it, to order events without timing them. */
export function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** Bans a player, and confirms it. Gives the last answer. */
export async function ban({ mod }: { mod: Person }, { user }: { user: User }, place?: Place) {
  return mod.press(await mod.admin('ban', { player: user }, place), 'Confirm');
}
