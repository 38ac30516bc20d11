import { randomUUID } from 'node:crypto';
import { ClientError } from './errors.js';
import type { Gateway } from './gateway.js';
import type { Message, Origin } from './message.js';
import { interactionJson } from './payloads.js';
import { isPresent, type Place } from './people.js';
import type { Answer, InteractionRecord, State } from './state.js';

export interface Interaction {
  readonly id: string;
  readonly token: string;
  /** Resolves at the first answer or at failure, and never rejects. */
  readonly answer: Promise<Answer>;
  /** The follow-up messages so far, each as it was when sent. */
  readonly followUps: readonly Message[];
  /** What the token calls `@original`, as it is now. */
  original(): Message | undefined;
  /** Sends a held interaction to the bot. Any other is sent a second time. */
  deliver(): void;
}

export interface Delivery {
  /** Holds the interaction back until `deliver()`, which starts the three seconds for an answer. */
  readonly hold?: boolean;
}

interface Action extends Omit<Origin, 'id'> {
  readonly place: Place;
  readonly data: object;
  readonly pressed?: Message;
  readonly delivery?: Delivery;
}

export function interact(state: State, gateway: Gateway, action: Action): Interaction {
  const { type, user, place, data, command, pressed, delivery } = action;
  if (!isPresent(user, place)) throw new ClientError(`${user.name} is not in this server or DM.`);
  if (place.guildId !== undefined && state.now() < (user.timedOutUntil ?? 0))
    throw new ClientError(`${user.name} is timed out.`);
  const id = state.nextId();
  let startedAt = performance.now();
  let deadline: NodeJS.Timeout | undefined;
  let resolve: (answer: Answer) => void;
  const answer = new Promise<Answer>((resolver) => {
    resolve = resolver;
  });

  const record: InteractionRecord = {
    origin: { id, type, user, command },
    token: `interaction-${randomUUID()}`,
    place,
    pressed,
    followUps: [],
    status: 'waiting',
    originalId: undefined,
    settle(outcome) {
      if (record.status !== 'waiting') return;
      record.status = outcome.failure ? 'failed' : 'answered';
      clearTimeout(deadline);
      resolve({ ...outcome, ms: performance.now() - startedAt });
    },
  };
  state.interactions.set(record.token, record);
  const payload = interactionJson(state, record, data);

  function deliver(): void {
    if (deadline === undefined) {
      startedAt = performance.now();
      deadline = setTimeout(() => record.settle({ failure: 'timeout' }), state.answerWithinMs).unref();
    }
    const viaGateway = state.application.interactionsEndpointUrl === null;
    if (!(viaGateway && gateway.dispatch(place.guildId, payload))) record.settle({ failure: 'offline' });
  }

  if (!delivery?.hold) deliver();
  const { token, followUps } = record;
  return {
    id,
    token,
    answer,
    followUps,
    deliver,
    original: () => state.messages.get(record.originalId ?? ''),
  };
}
