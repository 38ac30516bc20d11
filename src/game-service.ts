import { type APIInteraction, InteractionType, type REST } from 'discord.js';
import { buttons, commandsFor, commands as defaultCommands } from '../commands/index.js';
import type { RpsEvents } from './api.js';
import type { Logger } from './base/logger.js';
import { createRateLimit } from './base/rate-limit.js';
import { createTasks } from './base/tasks.js';
import { MINUTE } from './base/time.js';
import { createDelivery } from './discord/delivery/delivery.js';
import { createGuildApi } from './discord/delivery/guild-api.js';
import { createWebhook } from './discord/delivery/webhook.js';
import { type Shards, shardOf } from './discord/gateway/shards.js';
import type { Uptime } from './discord/gateway/uptime.js';
import type { Services } from './discord/interactions/command.js';
import type { AnsweredByHost } from './discord/interactions/other-copy.js';
import { type AnswerOutcome, createRouter, type Router } from './discord/interactions/router.js';
import { registerInBackground } from './discord/setup/registration.js';
import {
  type Customisation,
  createLocalizers,
  DEFAULT_COMMAND,
  type Localizer,
} from './discord/views/localizer.js';
import { createCrowdActions } from './referee/actions/crowd.js';
import { endedAs } from './referee/actions/kinds.js';
import type { HostCallbacks, PlayedAs, Referee } from './referee/game/referee.js';
import { runAlarm } from './referee/upkeep/alarms.js';
import { type Sweeper, startSweeper } from './referee/upkeep/sweeper.js';
import { type Random, secureRandom } from './rules/random.js';
import { StoreError } from './store/errors.js';
import type { Store } from './store/types.js';

/** Alarms wait while this many loops and sends are under way, so that a flood of time-outs leaves room for presses. */
const MOST_UNDER_WAY = 400;
/** Games past this many are played as usual, but not kept for long. */
const MOST_GAMES_IN_TEN_MINUTES = 30;
const MOST_POSTS_A_MINUTE = 3;

export const definitions = defaultCommands.map(({ definition }) => definition);

export type Emit = <Event extends keyof RpsEvents>(event: Event, ...args: RpsEvents[Event]) => void;

export interface ServiceOptions {
  readonly store: Store;
  readonly log: Logger;
  readonly turnSeconds: number;
  /** How many interactions one user may send in a minute, or 0 for no limit. */
  readonly rateLimit: number;
  readonly custom?: Customisation | undefined;
  readonly emit?: Emit | undefined;
  readonly host?: HostCallbacks | undefined;
  /** True to register the commands once the client has logged in. */
  readonly register?: boolean | undefined;
  /** The ids of the registered commands by name, if they are known already. */
  readonly commandIds?: ReadonlyMap<string, string> | undefined;
  readonly testing?: boolean | undefined;
  readonly observer?: Observer | undefined;
  readonly now?: (() => number) | undefined;
  readonly random?: Random | undefined;
}

interface Observer {
  answered(outcome: AnswerOutcome, milliseconds: number): void;
  matchEnded(kind: PlayedAs): void;
}

/** What the game needs of a client that has logged in. */
interface Discord {
  /** For interactions and their tokens. */
  readonly rest: REST;
  /** For channels and roles, which Discord limits more strictly. */
  readonly guildRest: REST;
  readonly application: { readonly id: string };
  readonly user: { readonly id: string };
  readonly shards: Shards;
  readonly uptime: Uptime;
  readonly answeredByHost: AnsweredByHost | undefined;
  /** Aborts when the game closes. */
  readonly signal: AbortSignal;
}

export interface GameService {
  readonly referee: Referee;
  /** Never rejects. */
  handle(interaction: APIInteraction, shardId: number): Promise<void>;
  readonly serve: Router['serve'];
  readonly sweeper: Sweeper;
  /** Resolves when no background work is under way. */
  idle(): Promise<void>;
}

/** A referee that only stores. It edits no board, and what it has to say waits in the outbox. */
export function offlineReferee(options: ServiceOptions): Referee {
  const { store, rateLimit, now = Date.now } = options;
  const countNewGame = createRateLimit(MOST_GAMES_IN_TEN_MINUTES, 10 * MINUTE, now);
  return {
    store,
    now,
    limitsUsers: rateLimit > 0,
    startsTooManyGames: (userId) => !countNewGame(userId),
    random: options.random ?? secureRandom,
    turnSeconds: options.turnSeconds,
    testing: options.testing ?? false,
    steadySince: now,
    host: options.host,
    onChange() {},
    onOutbox() {},
    onChampion: (result) => options.emit?.('champion', result),
    onGroup: (result) => options.emit?.('group', result),
    onResult: (result) => options.emit?.('result', result),
  };
}

/** Wires the referee, the commands and the boards together, and starts the clocks. */
export function startGameService(discord: Discord, options: ServiceOptions): GameService {
  const { rest, shards, uptime, signal } = discord;
  const { log, observer, rateLimit, custom = {}, now = Date.now } = options;
  const { command = DEFAULT_COMMAND } = custom;
  const commands = options.custom ? commandsFor(custom) : defaultCommands;
  const referee: Referee = {
    ...offlineReferee(options),
    steadySince: (shardKey) => uptime.steadySince(shardOf(shardKey, shards.count)),
    onChange(game, before) {
      delivery.redraw(game);
      const playedAs = endedAs(game, before);
      if (playedAs) observer?.matchEnded(playedAs);
    },
    onOutbox: (id) => delivery.sendOutbox(id),
  };

  let commandId = options.commandIds?.get(command);
  let localizers = createLocalizers(commandId, custom);
  const localizerFor = (locale: string): Localizer => localizers(locale);
  /** Makes the commands that messages mention clickable. Until then they are plain text. */
  function useCommandId(id: string | undefined): void {
    if (id === undefined || id === commandId) return;
    commandId = id;
    localizers = createLocalizers(id, custom);
  }
  if (options.register && commands.length > 0) {
    const wanted = commands.map(({ definition }) => definition);
    void registerInBackground(rest, wanted, log, signal).then((ids) => useCommandId(ids.get(command)));
  }

  const webhook = createWebhook(rest, discord.application.id);
  const guildApi = createGuildApi(discord.guildRest);
  const background = createTasks();
  const delivery = createDelivery({ referee, localizerFor, webhook, guildApi, background, log });
  const { loops, receipts } = delivery;
  const countPost = createRateLimit(referee.limitsUsers ? MOST_POSTS_A_MINUTE : Infinity, MINUTE, now);
  const services: Services = {
    referee,
    crowd: createCrowdActions(referee),
    loops,
    receipts,
    localizerFor,
    botId: discord.user.id,
    log,
    mayPostPublicly: ({ userId, place }) => countPost(`${userId}:${place.channelId}`),
  };

  const router = createRouter({
    rest,
    webhook,
    services,
    commands,
    buttons,
    answeredByHost: discord.answeredByHost,
    rateLimit,
    shardCount: shards.count,
    onAnswered(outcome, milliseconds) {
      uptime.answered(outcome !== 'unanswered');
      observer?.answered(outcome, milliseconds);
    },
  });

  const sweeper = startSweeper({
    referee,
    owns: (shardKey) => shards.ids.includes(shardOf(shardKey, shards.count)),
    async run(alarm) {
      await background.fewerThan(MOST_UNDER_WAY);
      if (alarm.isGameClock)
        await Promise.all([uptime.checkShard(shardOf(alarm.shardKey, shards.count)), receipts.flush()]);
      return runAlarm(referee, alarm);
    },
    onFault(err) {
      // An outage of the store is logged once already, by `watchStore`.
      log[err instanceof StoreError ? 'debug' : 'error']({ err }, 'The clocks could not be checked.');
    },
  });

  return {
    referee,
    handle(interaction, shardId) {
      // A host that registers the commands itself does not tell us their ids, but each use of one does.
      if (interaction.type === InteractionType.ApplicationCommand) {
        const { name, id, guild_id: onlyInGuild } = interaction.data;
        if (name === command && !onlyInGuild) useCommandId(id);
      }
      sweeper.noticeInteraction();
      return router.route(interaction, shardId);
    },
    serve: router.serve,
    sweeper,
    async idle() {
      // Saving a receipt can start an edit, which ends in another receipt.
      do {
        await background.fewerThan(1);
        await receipts.flush();
      } while (!background.isEmpty());
    },
  };
}
