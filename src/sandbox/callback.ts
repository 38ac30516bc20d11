import { z } from 'zod';
import { editMessage, findMessage, postMessage, postPlaceholder } from './channel.js';
import { Callback, Flag, InteractionType } from './constants.js';
import { messageBody } from './contents.js';
import { choices } from './definitions.js';
import { ApiError, demand, parseBody } from './errors.js';
import type { Answer, Exchange } from './interaction.js';
import type { Upload } from './message.js';
import type { ApiRequest, State } from './state.js';
import { messageJson } from './wire.js';

// Modals are not simulated.
const callbackBody = z.discriminatedUnion('type', [
  z.object({ type: z.literal(Callback.message), data: messageBody }),
  z.object({ type: z.literal(Callback.update), data: messageBody.nullish() }),
  z.object({
    type: z.literal(Callback.deferredMessage),
    data: z.object({ flags: z.literal([0, Flag.private]).nullish() }).nullish(),
  }),
  z.object({ type: z.literal(Callback.deferredUpdate) }),
  z.object({ type: z.literal(Callback.choices), data: z.object({ choices }) }),
]);

const FITTING: Readonly<Record<number, readonly number[]>> = {
  [InteractionType.command]: [Callback.message, Callback.deferredMessage],
  [InteractionType.press]: [
    Callback.message,
    Callback.deferredMessage,
    Callback.deferredUpdate,
    Callback.update,
  ],
  [InteractionType.autocomplete]: [Callback.choices],
};

/** Takes an interaction's one answer. A refused answer does not use it up. */
export function answerInteraction(
  state: State,
  request: ApiRequest,
  id?: string,
  token = '',
): object | undefined {
  const exchange = state.exchanges.get(token);
  if (!exchange || exchange.origin.id !== id || exchange.status === 'failed')
    throw new ApiError('unknownInteraction');
  if (exchange.status === 'answered') throw new ApiError('answeredTwice');
  const callback = parseBody(callbackBody, request.body);
  const { type } = callback;
  demand(
    FITTING[exchange.origin.type]?.includes(type) ?? false,
    `callback ${type} does not fit this interaction`,
  );

  const outcome = apply(state, exchange, callback, request.uploads);
  const { message } = outcome;
  exchange.originalId = (message ?? exchange.pressed)?.id;
  exchange.settle({ type, ...outcome });

  if (request.query.with_response !== 'true') return undefined;
  const showsMessage = message && type !== Callback.deferredMessage;
  return {
    interaction: {
      id,
      type: exchange.origin.type,
      response_message_id: exchange.originalId,
      response_message_loading: type === Callback.deferredMessage,
      response_message_ephemeral: (message ?? exchange.pressed)?.private,
    },
    resource: { type, message: showsMessage ? messageJson(state, message) : undefined },
  };
}

function apply(
  state: State,
  exchange: Exchange,
  callback: z.infer<typeof callbackBody>,
  uploads: readonly Upload[],
): Pick<Answer, 'message' | 'choices'> {
  switch (callback.type) {
    case Callback.message:
      return { message: postMessage(state, exchange, { body: callback.data, uploads }) };
    case Callback.deferredMessage:
      return { message: postPlaceholder(state, exchange, callback.data?.flags ?? 0) };
    case Callback.update: {
      const pressed = findMessage(state, exchange.pressed?.id);
      return { message: editMessage(state, pressed, { body: callback.data ?? {}, uploads }) };
    }
    case Callback.deferredUpdate:
      return {};
    case Callback.choices:
      return { choices: callback.data.choices };
  }
}
