import type { EventEmitter } from 'node:events';
import type { Choice, Command } from './definitions.js';
import type { ViolationKind } from './errors.js';
import type { Message, Origin, Upload } from './message.js';
import type { Place, Role, User } from './people.js';

/** What the Developer Portal decides. A test may change any of it while the sandbox runs. */
export interface Application {
  /** How many servers READY lists, none by default: `guildId` first, then those that `addServer` gives. */
  guilds: number;
  /** The shard count that `/gateway/bot` recommends. */
  shards: number;
  /** The install contexts that are switched on: 0 for servers, 1 for users. */
  integrationTypes: readonly number[];
  /** While one is set, no interaction reaches the gateway. */
  interactionsEndpointUrl: string | null;
}

/**
 * `commands` reads the commands, and `register` writes one or all. `follow-up`, `read`, `edit` and `delete`
 * go by an interaction's token. `channel` posts by the bot's, and `role` gives or takes a role.
 */
export type RouteKind =
  | 'gateway'
  | 'application'
  | 'commands'
  | 'register'
  | 'callback'
  | 'follow-up'
  | 'read'
  | 'edit'
  | 'delete'
  | 'channel'
  | 'role'
  | 'unknown';

export interface ApiRequest {
  readonly kind: RouteKind;
  readonly method: string;
  /** Decoded, and without `/api/v10`. */
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  /** The JSON body, or the `payload_json` of a multipart one. */
  readonly body: unknown;
  readonly uploads: readonly Upload[];
  /** The decoded `X-Audit-Log-Reason`. */
  readonly reason?: string;
  /** Absent while the request is under way, and if its connection was reset. */
  status?: number;
}

/** A request that a correct bot does not send, except that the slower of two copies always answers twice. */
interface Violation {
  readonly kind: ViolationKind;
  readonly detail: string;
  readonly request: ApiRequest;
}

/** The bot's first answer, or the lack of one. */
export interface Answer {
  /** Set where Discord would show "interaction failed". */
  readonly failure?: 'offline' | 'timeout';
  /** The callback's type, as in `Callback`. */
  readonly type?: number;
  /** The message made or updated, as this answer left it. */
  readonly message?: Message;
  readonly choices?: readonly Choice[];
  /** How long it took, by the real clock. */
  readonly ms: number;
}

/** What Discord remembers of an interaction, in order to judge the bot's requests about it. */
export interface InteractionRecord {
  readonly origin: Origin;
  readonly token: string;
  readonly place: Place;
  /** The message whose button was pressed. */
  readonly pressed: Message | undefined;
  readonly followUps: Message[];
  status: 'waiting' | 'answered' | 'failed';
  /** The message that the token calls `@original`. */
  originalId: string | undefined;
  /** Records the answer or the failure. Only the first call counts. */
  settle(answer: Omit<Answer, 'ms'>): void;
}

interface Events {
  /** A message was made, edited or deleted. */
  change: [message: Message];
  /** A request was dealt with. */
  request: [request: ApiRequest];
  violation: [violation: Violation];
  /** A shard identified or resumed. */
  connect: [shard: number];
}

/** Everything that one simulated Discord knows. */
export interface State {
  readonly application: Application;
  /** The bot's token. */
  readonly token: string;
  /** Its id is also the application's. */
  readonly bot: User;
  readonly now: () => number;
  readonly nextId: () => string;
  readonly keep: number;
  readonly answerWithinMs: number;
  readonly events: EventEmitter<Events>;
  readonly users: Map<string, User>;
  readonly roles: Map<string, Role>;
  readonly places: Map<string, Place>;
  /** Messages posted by the channel route, by their nonce. */
  readonly nonces: Map<string, Message>;
  /** When the last minute's follow-ups were sent, by channel. */
  readonly followUpTimes: Map<string, readonly number[]>;
  readonly messages: Map<string, Message>;
  /** By token. */
  readonly interactions: Map<string, InteractionRecord>;
  readonly requests: ApiRequest[];
  readonly violations: Violation[];
  readonly pings: { readonly userId: string; readonly message: Message }[];
  commands: readonly Command[];
}
