type Listener = (...args: never[]) => void;

interface Emitter {
  on(event: string, listener: object): unknown;
  off(event: string, listener: object): unknown;
}

export interface ClientShard {
  readonly id: number;
  readonly status: number;
  ping: number;
  send(payload: unknown): void;
}

/**
 * The parts of a discord.js 14 `Client` that the game uses. The class has private members, so naming it
 * here would make TypeScript refuse a client from any other copy of discord.js.
 */
export interface DiscordClient extends Emitter {
  readonly token: string | null;
  readonly application: { readonly id: string } | null;
  readonly user: { readonly id: string } | null;
  readonly options: { readonly shardCount?: number | undefined };
  readonly rest: { readonly options: { readonly api: string }; readonly agent?: unknown };
  readonly ws: Emitter & { readonly shards: { values(): Iterable<ClientShard> } };
}

/** The parts of a discord.js `Interaction` that say whose it is. */
export interface AnyInteraction {
  readonly id: string;
  readonly type: number;
  readonly customId?: string;
  readonly commandName?: string;
  readonly commandGuildId?: string | null;
  readonly options?: { readonly data: readonly { readonly name: string; readonly type: number }[] };
}

/** Adds a listener, and removes it again when `signal` aborts. */
export function listen(emitter: Emitter, event: string, signal: AbortSignal, listener: Listener): void {
  emitter.on(event, listener);
  signal.addEventListener('abort', () => emitter.off(event, listener));
}
