import { z } from 'zod';
import { editMessage, findMessage, postMessage, postPlaceholder } from './channel.js';
import { Callback, Flag, InteractionType } from './constants.js';
import { messageBody } from './contents.js';
import { choices } from './definitions.js';
import { ApiError, parseBody, requireValid } from './errors.js';
import type { Upload } from './message.js';
import { messageJson } from './payloads.js';
import type { Answer, ApiRequest, InteractionRecord, State } from './state.js';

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

const ALLOWED_CALLBACKS: Readonly<Record<number, readonly number[]>> = {
  [InteractionType.command]: [Callback.message, Callback.deferredMessage],
  [InteractionType.press]: [
    Callback.message,
    Callback.deferredMessage,
    Callback.deferredUpdate,
    Callback.update,
  ],
  [InteractionType.autocomplete]: [Callback.choices],
};

/** An interaction can be answered once. A callback that is refused does not count as that answer. */
export function answerInteraction(
  state: State,
  request: ApiRequest,
  id?: string,
  token = '',
): object | undefined {
  const record = state.interactions.get(token);
  if (!record || record.origin.id !== id || record.status === 'failed')
    throw new ApiError('unknownInteraction');
  if (record.status === 'answered') throw new ApiError('answeredTwice');
  const callback = parseBody(callbackBody, request.body);
  const { type } = callback;
  requireValid(
    ALLOWED_CALLBACKS[record.origin.type]?.includes(type) ?? false,
    `callback ${type} does not fit this interaction`,
  );

  const outcome = apply(state, record, callback, request.uploads);
  const { message } = outcome;
  record.originalId = (message ?? record.pressed)?.id;
  record.settle({ type, ...outcome });

  if (request.query.with_response !== 'true') return undefined;
  const showsMessage = message && type !== Callback.deferredMessage;
  return {
    interaction: {
      id,
      type: record.origin.type,
      response_message_id: record.originalId,
      response_message_loading: type === Callback.deferredMessage,
      response_message_ephemeral: (message ?? record.pressed)?.private,
    },
    resource: { type, message: showsMessage ? messageJson(state, message) : undefined },
  };
}

function apply(
  state: State,
  record: InteractionRecord,
  callback: z.infer<typeof callbackBody>,
  uploads: readonly Upload[],
): Pick<Answer, 'message' | 'choices'> {
  switch (callback.type) {
    case Callback.message:
      return { message: postMessage(state, record, { body: callback.data, uploads }) };
    case Callback.deferredMessage:
      return { message: postPlaceholder(state, record, callback.data?.flags ?? 0) };
    case Callback.update: {
      const pressed = findMessage(state, record.pressed?.id);
      return { message: editMessage(state, pressed, { body: callback.data ?? {}, uploads }) };
    }
    case Callback.deferredUpdate:
      return {};
    case Callback.choices:
      return { choices: callback.data.choices };
  }
}
