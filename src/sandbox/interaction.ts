import { randomUUID } from 'node:crypto';
import type { Choice } from './definitions.js';
import { remember } from './forget.js';
import type { Gateway } from './gateway.js';
import type { Message } from './message.js';
import type { Place, User } from './people.js';
import type { State } from './state.js';
import { interactionJson } from './wire.js';

/** The bot's first answer, or the lack of one. */
export interface Answer {
  /** Set where Discord would show "interaction failed". */
  readonly failure?: 'offline' | 'timeout';
  /** The callback's type, as in `Callback`. */
  readonly type?: number;
  /** The message made or updated, as this answer left it. */
  readonly message?: Message;
  readonly choices?: readonly Choice[];
  /** Real time taken. */
  readonly ms: number;
}

export interface Interaction {
  readonly id: string;
  readonly token: string;
  /** Resolves at the first answer or at failure, and never rejects. */
  readonly answer: Promise<Answer>;
  /** Grows as they come; each is as it was when sent. */
  readonly followUps: readonly Message[];
  /** What the token calls `@original`, as it is now. */
  original(): Message | undefined;
  /** Sends it to the bot: a held one for the first time, any other again. */
  deliver(): void;
}

export interface Delivery {
  /** Keeps it back until `deliver()`, which starts its three seconds. Its id still tells when it was made. */
  readonly hold?: boolean;
  /** Spends this much of its three seconds on the way to the bot. */
  readonly delayMs?: number;
}

/** Discord's side of an interaction. */
export interface Exchange {
  readonly origin: Message['origin'];
  readonly token: string;
  readonly place: Place;
  readonly pressed: Message | undefined;
  readonly followUps: Message[];
  status: 'waiting' | 'answered' | 'failed';
  originalId: string | undefined;
  /** Only the first call counts. */
  settle(answer: Omit<Answer, 'ms'>): void;
}

interface Action {
  readonly type: number;
  readonly user: User;
  readonly place: Place;
  readonly data: object;
  readonly command?: string;
  readonly pressed?: Message;
}

export function interact(
  state: State,
  gateway: Gateway,
  action: Action,
  delivery: Delivery = {},
): Interaction {
  const { type, user, place, data, command, pressed } = action;
  const id = state.nextId();
  let startedAt = performance.now();
  let deadline: NodeJS.Timeout | undefined;
  let resolve: (answer: Answer) => void;
  const answer = new Promise<Answer>((resolver) => {
    resolve = resolver;
  });

  const exchange: Exchange = {
    origin: { id, type, user, command },
    token: `interaction-${randomUUID()}`,
    place,
    pressed,
    followUps: [],
    status: 'waiting',
    originalId: undefined,
    settle(outcome) {
      if (exchange.status !== 'waiting') return;
      exchange.status = outcome.failure ? 'failed' : 'answered';
      clearTimeout(deadline);
      resolve({ ...outcome, ms: performance.now() - startedAt });
    },
  };
  remember(state.exchanges, exchange.token, exchange, state.keep);
  const payload = interactionJson(state, exchange, data);

  function send(): void {
    const viaGateway = state.application.interactionsEndpointUrl === null;
    if (!(viaGateway && gateway.dispatch(place.guildId, payload))) exchange.settle({ failure: 'offline' });
  }

  function deliver(): void {
    if (deadline === undefined) {
      startedAt = performance.now();
      deadline = setTimeout(() => exchange.settle({ failure: 'timeout' }), state.answerWithinMs).unref();
    }
    if (delivery.delayMs) setTimeout(send, delivery.delayMs).unref();
    else send();
  }

  if (!delivery.hold) deliver();
  const { token, followUps } = exchange;
  return {
    id,
    token,
    answer,
    followUps,
    deliver,
    original: () => state.messages.get(exchange.originalId ?? ''),
  };
}
