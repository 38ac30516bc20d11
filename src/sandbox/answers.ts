// What an interaction's token can do: give the first answer, then follow up, read, edit and delete.
import { z } from 'zod';
import { MINUTE } from '../base/time.js';
import { deleteMessage, editMessage, findMessage, postMessage, postPlaceholder } from './channel.js';
import { Callback, Flag, InteractionType } from './constants.js';
import { type Draft, messageBody } from './contents.js';
import { choices } from './definitions.js';
import { ApiError, parseBody, requireValid, SharedLimit } from './errors.js';
import { timeOf } from './ids.js';
import type { Message, Upload } from './message.js';
import { messageJson } from './payloads.js';
import type { Place } from './people.js';
import type { Answer, ApiRequest, InteractionRecord, State } from './state.js';

const TOKEN_LIFETIME = 15 * MINUTE;
const USER_INSTALL_FOLLOW_UPS = 5;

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

export function followUp(state: State, request: ApiRequest, token?: string): object {
  const record = authorize(state, token);
  const draft = draftOf(request, record);
  const original = state.messages.get(record.originalId ?? '');
  if (original && original.flags & Flag.loading)
    return messageJson(state, editMessage(state, original, draft));
  if (record.place.userInstalled && record.followUps.length >= USER_INSTALL_FOLLOW_UPS) {
    throw new ApiError('tooManyFollowUps');
  }
  countFollowUp(state, record.place);
  const message = postMessage(state, record, draft);
  record.followUps.push(message);
  return messageJson(state, message);
}

function countFollowUp(state: State, place: Place): void {
  const now = state.now();
  const recent = (state.followUpTimes.get(place.id) ?? []).filter((at) => now - at < MINUTE);
  const [oldest = now] = recent;
  if (recent.length >= place.followUpsPerMinute) throw new SharedLimit((oldest + MINUTE - now) / 1000);
  state.followUpTimes.set(place.id, [...recent, now]);
}

/** Reads, edits or deletes a message that the token wrote. */
export function actOnMessage(
  state: State,
  request: ApiRequest,
  token?: string,
  messageId?: string,
): object | undefined {
  const record = authorize(state, token);
  const message = ownMessage(state, record, messageId);
  if (request.kind === 'read') return messageJson(state, message);
  if (request.kind === 'edit')
    return messageJson(state, editMessage(state, message, draftOf(request, record)));
  deleteMessage(state, message);
  return undefined;
}

function authorize(state: State, token = ''): InteractionRecord {
  const record = state.interactions.get(token);
  if (!record || state.now() - timeOf(record.origin.id) >= TOKEN_LIFETIME) throw new ApiError('expiredToken');
  if (record.status !== 'answered') throw new ApiError('unknownWebhook');
  return record;
}

function ownMessage(state: State, { originalId, origin }: InteractionRecord, id?: string): Message {
  const message = findMessage(state, id === '@original' ? originalId : id);
  if (message.id !== originalId && message.origin?.id !== origin.id) throw new ApiError('unknownMessage');
  return message;
}

/** Unlike the first answer, an edit or follow-up is held to the bot's permissions. */
function draftOf({ body, uploads }: ApiRequest, { place }: InteractionRecord): Draft {
  if (uploads.length > 0 && !place.attachFiles) throw new ApiError('missingPermissions');
  return { body: parseBody(messageBody, body), uploads };
}
