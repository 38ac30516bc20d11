import { setImmediate } from 'node:timers/promises';
import { type APIInteraction, GatewayDispatchEvents, InteractionType } from 'discord.js';
import QuickLRU from 'quick-lru';
import { neverBackward } from './base/clock.js';
import { createTasks } from './base/tasks.js';
import type { Deferral } from './discord/delivery/responder.js';
import { type AnyInteraction, type DiscordClient, listen } from './discord/gateway/client.js';
import { type Limits, trackLimits } from './discord/gateway/limits.js';
import { createRest, FOR_INTERACTIONS } from './discord/gateway/rest.js';
import { watchShards } from './discord/gateway/shard-watch.js';
import { shardsOf } from './discord/gateway/shards.js';
import { trackUptime } from './discord/gateway/uptime.js';
import type { FoundHandler } from './discord/interactions/find-handler.js';
import { watchHostAnswers } from './discord/interactions/other-copy.js';
import type { AnswerOutcome } from './discord/interactions/router.js';
import { type GameService, type ServiceOptions, startGameService } from './game-service.js';
import { rememberApplication } from './referee/documents/application.js';
import type { Referee } from './referee/game/referee.js';
import type { Damage } from './store/types.js';

/** A busy bot has far fewer than this many interactions between one of them and its deferred answer. */
const INTERACTIONS_REMEMBERED = 1000;

export interface AttachmentOptions extends ServiceOptions {
  /** Given where the client has other handlers, which might answer the game's interactions. */
  readonly owns?: ((interaction: AnyInteraction) => boolean) | undefined;
  /** The standalone bot shares these with its client's own REST. */
  readonly limits?: Limits | undefined;
}

export interface Attachment {
  /** Whether every shard of the client can receive interactions. */
  connected(): boolean;
  /** Once the client has logged in, resolves when the application's id has been checked and stored. */
  started(): Promise<void>;
  /** Has a handler answer an interaction of the host's own. Undefined means that no such one has just arrived. */
  serve(
    interactionId: string,
    handler: FoundHandler,
    deferral?: Deferral,
  ): Promise<AnswerOutcome> | undefined;
  /** Runs the time-outs and reminders that are due, without waiting for their timer. */
  sweep(): Promise<void>;
  /** Undefined until the client has logged in. */
  referee(): Referee | undefined;
  /** Resolves when no interaction or edit is under way. */
  idle(): Promise<void>;
  /** Stops listening and finishes what is under way. The client and the store stay open. */
  close(): Promise<void>;
}

/** Serves the game through a client. The library, the standalone bot and the demo all come in here. */
export function attach(client: DiscordClient, options: AttachmentOptions): Attachment {
  const now = neverBackward(options.now ?? Date.now);
  const { store, log, limits = trackLimits(log, now) } = options;
  const closing = new AbortController();
  const { signal } = closing;
  const rest = createRest(client, limits, FOR_INTERACTIONS);
  const guildRest = createRest(client, limits);
  const shardWatch = watchShards(client, now, signal);
  const uptime = trackUptime({ store, shardWatch, now, rest, limits, signal });
  const answeredByHost = options.owns && watchHostAnswers(client, options.owns, signal);
  const interactions = createTasks();
  // A host may hand over an interaction of its own, and discord.js does not keep Discord's payload.
  const payloads = new QuickLRU<string, { interaction: APIInteraction; shardId: number; at: number }>({
    maxSize: INTERACTIONS_REMEMBERED,
  });
  let game: GameService | undefined;
  let checking: Promise<void> | undefined;

  const logDamage = ({ key, reason }: Damage): void =>
    log.error(
      { key },
      `The stored document ${key} ${reason}. Everything else goes on: run "rps-bot doctor" for the remedy.`,
    );
  store.events.on('damage', logDamage);

  /** A client knows its token, its application and its shards only once it has logged in. */
  function startOnceLoggedIn(): void {
    const { token, application, user } = client;
    if (game || signal.aborted || !token || !application || !user) return;
    rest.setToken(token);
    guildRest.setToken(token);
    const shards = shardsOf(client);
    const discord = { rest, guildRest, application, user, shards, uptime, answeredByHost, signal };
    game = startGameService(discord, { ...options, now });
    checking = checkApplication(application.id, options);
  }

  async function handle(interaction: APIInteraction, shardId: number): Promise<void> {
    if (options.host && interaction.type !== InteractionType.ApplicationCommandAutocomplete)
      payloads.set(interaction.id, { interaction, shardId, at: now() });
    // An interaction that arrives together with READY can be emitted before it.
    if (!game) await setImmediate();
    await game?.handle(interaction, shardId);
  }

  // This is the raw event, because discord.js holds its own back until every shard is ready, and that
  // can take longer than the three seconds that Discord allows for an answer.
  listen(client.ws, GatewayDispatchEvents.InteractionCreate, signal, (data: APIInteraction, shard: number) =>
    interactions.add(handle(data, shard)),
  );
  // discord.js reads READY straight after it emits it.
  listen(client.ws, GatewayDispatchEvents.Ready, signal, () => queueMicrotask(startOnceLoggedIn));
  startOnceLoggedIn();

  async function idle(): Promise<void> {
    await checking;
    await interactions.fewerThan(1);
    await game?.idle();
  }

  return {
    connected: shardWatch.allConnected,
    started: async () => checking,
    serve(interactionId, handler, deferral) {
      const kept = payloads.peek(interactionId);
      const serving = kept && game?.serve(kept.interaction, kept.shardId, handler, deferral, kept.at);
      interactions.add(Promise.allSettled([serving]).then(() => {}));
      return serving;
    },
    referee: () => game?.referee,
    sweep: async () => game?.sweeper.sweep(),
    idle,
    async close() {
      closing.abort();
      await game?.sweeper.stop();
      await idle();
      store.events.off('damage', logDamage);
      for (const own of [rest, guildRest]) {
        own.clearHashSweeper();
        own.clearHandlerSweeper();
      }
    },
  };
}

async function checkApplication(id: string, { store, log }: ServiceOptions): Promise<void> {
  try {
    const other = await rememberApplication(store, id);
    if (!other) return;
    log.warn(
      `This database was last used by the application ${other}, and this one is ${id}. Two applications on one database run each other's clocks, so give each its own. If this one replaces the other, do nothing.`,
    );
  } catch (err) {
    // An outage of the store is logged once already, by `watchStore`.
    log.debug({ err }, "The application's id could not be stored.");
  }
}
