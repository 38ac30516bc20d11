import { DefaultRestOptions, DiscordAPIError, REST, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { OperatorError } from './base/operator-error.js';
import { createTasks } from './base/tasks.js';
import { MINUTE, SECOND } from './base/time.js';
import { createBoardUpdater } from './discord/delivery/board-updater.js';
import { makeRequest } from './discord/delivery/request.js';
import { createWebhook } from './discord/delivery/webhook.js';
import { connect } from './discord/gateway/connection.js';
import { unlessAborted, withRetries } from './discord/gateway/retries.js';
import { type Sharding, type Shards, shardOf } from './discord/gateway/shards.js';
import { trackUptime } from './discord/gateway/uptime.js';
import type { Command } from './discord/interactions/command.js';
import { createRouter, type Outcome } from './discord/interactions/router.js';
import { fetchApplication, inviteUrl } from './discord/setup/application.js';
import { registerCommands } from './discord/setup/registration.js';
import { createLocalizers } from './discord/views/localizer.js';
import type { GameKind, Referee } from './referee/game/referee.js';
import { ring } from './referee/upkeep/alarms.js';
import { startSweeper } from './referee/upkeep/sweeper.js';
import { type Random, secureRandom } from './rules/random.js';
import type { Store } from './store/types.js';

/** How many boards the clocks may be editing at once, so that a flood of time-outs leaves room for presses. */
const MOST_CLOCK_EDITS = 100;
const PROBE_TIMEOUT = 5 * SECOND;

interface Observer {
  answered(outcome: Outcome, milliseconds: number): void;
  matchEnded(kind: GameKind): void;
}

export interface BotOptions {
  readonly token: string;
  readonly apiUrl?: string | undefined;
  readonly store: Store;
  readonly commands: readonly Command[];
  readonly log: Logger;
  readonly turnSeconds: number;
  readonly testing: boolean;
  /** Interactions a user a minute; 0 for no limit. */
  readonly rateLimit: number;
  /** By default, as many as Discord recommends. */
  readonly shards?: Sharding | undefined;
  /** Gives up on a start that is still retrying. */
  readonly signal?: AbortSignal | undefined;
  readonly observer?: Observer | undefined;
  readonly now?: () => number;
  readonly random?: Random;
}

export interface Bot {
  readonly inviteUrl: string;
  /** Resolves if Discord closes the connection for good. */
  readonly failed: Promise<OperatorError>;
  connected(): boolean;
  /** Rings the alarms that are due, without waiting for their timer. */
  sweep(): Promise<void>;
  /** Resolves when no press or edit is under way. */
  idle(): Promise<void>;
  /** Disconnects, and finishes the presses under way. The store is the caller's to close. */
  stop(): Promise<void>;
}

/** Registers the commands, logs in, and starts the clocks. */
export async function startBot(options: BotOptions): Promise<Bot> {
  const { token, store, commands, log, signal, observer, now = Date.now } = options;
  const api = options.apiUrl ?? DefaultRestOptions.api;
  const rest = createRest(api, token);
  const { application, commandIds, shards } = await withRetries(
    () => unlessAborted(introduce(rest, options), signal),
    log,
    signal,
  );

  const uptime = trackUptime(store, now, () => reachApi(rest));
  const referee: Referee = {
    store,
    now,
    random: options.random ?? secureRandom,
    turnSeconds: options.turnSeconds,
    testing: options.testing,
    steadySince: (route) => uptime.steadySince(shardOf(route, shards.count)),
    onEnded: (kind) => observer?.matchEnded(kind),
    onResult: () => {},
  };
  const webhook = createWebhook(rest, application.id);
  const localizerFor = createLocalizers(commandIds.get('rps'));
  const boards = createBoardUpdater({ referee, webhook, log, localizerFor });
  const route = createRouter({
    rest,
    services: { botId: application.botId, referee, boards, webhook, log, localizerFor },
    commands,
    rateLimit: options.rateLimit,
    shardCount: shards.count,
    onAnswered(outcome, milliseconds) {
      uptime.answered(outcome !== 'unanswered');
      observer?.answered(outcome, milliseconds);
    },
  });

  const presses = createTasks();
  const edits = createTasks();
  const connection = await withRetries(
    () =>
      connect({
        token,
        api,
        shards,
        uptime,
        log,
        signal,
        onInteraction: (interaction, shardId) => presses.add(route(interaction, shardId)),
      }),
    log,
    signal,
  ).catch((error: unknown) => {
    uptime.stop();
    throw error;
  });

  const sweeper = startSweeper({
    referee,
    owns: (route) => shards.ids.includes(shardOf(route, shards.count)),
    async ring(alarm) {
      await edits.fewerThan(MOST_CLOCK_EDITS);
      if (alarm.grace > 0) await uptime.checkShard(shardOf(alarm.route, shards.count), connection.isAlive);
      await ring(referee, alarm, (report) => edits.add(boards.follow(report)));
    },
    onFault: (error) => log.error({ err: error }, 'The clocks could not be checked.'),
  });
  const idle = async (): Promise<void> =>
    void (await Promise.all([presses.fewerThan(1), edits.fewerThan(1)]));

  return {
    inviteUrl: inviteUrl(application.id),
    failed: connection.failed,
    connected: () => shards.ids.every(uptime.isConnected),
    sweep: sweeper.sweep,
    idle,
    async stop() {
      await Promise.all([sweeper.stop(), connection.close()]);
      await idle();
      uptime.stop();
    },
  };
}

function createRest(api: string, token: string): REST {
  return new REST({
    api,
    // Discord exempts interaction tokens from the 50 requests a second, but discord.js would queue them.
    globalRequestsPerSecond: Infinity,
    // Every token that is used leaves a handler behind until it is swept.
    handlerSweepInterval: MINUTE,
    timeout: 10 * SECOND,
    makeRequest,
  }).setToken(token);
}

interface Introduction {
  readonly application: { readonly id: string; readonly botId: string };
  readonly commandIds: ReadonlyMap<string, string>;
  readonly shards: Shards;
}

async function introduce(rest: REST, { commands, shards, log }: BotOptions): Promise<Introduction> {
  const application = await fetchApplication(rest);
  const definitions = commands.map(({ definition }) => definition);
  const { ids, changed, warnings } = await registerCommands(rest, application, definitions);
  if (changed) log.info('Registered the commands.');
  for (const warning of warnings) log.warn(warning);

  const count =
    shards?.count ?? z.object({ shards: z.int() }).parse(await rest.get(Routes.gatewayBot())).shards;
  return { application, commandIds: ids, shards: { count, ids: shards?.ids ?? [...Array(count).keys()] } };
}

/** A refusal proves the network as well as a success does; a 5xx means that Discord itself is down. */
async function reachApi(rest: REST): Promise<void> {
  try {
    await rest.get(Routes.gatewayBot(), { signal: AbortSignal.timeout(PROBE_TIMEOUT) });
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) throw error;
  }
}
