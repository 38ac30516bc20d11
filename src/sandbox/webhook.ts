// What an interaction's token can do after the first answer.
import { deleteMessage, editMessage, findMessage, postMessage } from './channel.js';
import { Flag } from './constants.js';
import { type Draft, messageBody } from './contents.js';
import { ApiError, parseBody } from './errors.js';
import { timeOf } from './ids.js';
import type { Exchange } from './interaction.js';
import type { Message } from './message.js';
import type { ApiRequest, State } from './state.js';
import { messageJson } from './wire.js';

const TOKEN_LIFE_MS = 15 * 60_000;
const USER_INSTALL_FOLLOW_UPS = 5;

export function followUp(state: State, request: ApiRequest, applicationId?: string, token?: string): object {
  const exchange = authorize(state, applicationId, token);
  const draft = draftOf(request, exchange);
  const original = state.messages.get(exchange.originalId ?? '');
  if (original && original.flags & Flag.loading)
    return messageJson(state, editMessage(state, original, draft));
  if (exchange.place.userInstalled && exchange.followUps.length >= USER_INSTALL_FOLLOW_UPS) {
    throw new ApiError('tooManyFollowUps');
  }
  const message = postMessage(state, exchange, draft);
  exchange.followUps.push(message);
  return messageJson(state, message);
}

/** Reads, edits or deletes a message that the token wrote. */
export function actOnMessage(
  state: State,
  request: ApiRequest,
  applicationId?: string,
  token?: string,
  messageId?: string,
): object | undefined {
  const exchange = authorize(state, applicationId, token);
  const message = ownMessage(state, exchange, messageId);
  if (request.kind === 'read') return messageJson(state, message);
  if (request.kind === 'edit')
    return messageJson(state, editMessage(state, message, draftOf(request, exchange)));
  deleteMessage(state, message);
  return undefined;
}

function authorize(state: State, applicationId?: string, token = ''): Exchange {
  const exchange = state.exchanges.get(token);
  if (applicationId !== state.bot.id) throw new ApiError('unknownWebhook');
  if (!exchange || state.now() - timeOf(exchange.origin.id) >= TOKEN_LIFE_MS)
    throw new ApiError('expiredToken');
  if (exchange.status !== 'answered') throw new ApiError('unknownWebhook');
  return exchange;
}

function ownMessage(state: State, { originalId, origin }: Exchange, id?: string): Message {
  const message = findMessage(state, id === '@original' ? originalId : id);
  if (message.id !== originalId && message.origin.id !== origin.id) throw new ApiError('unknownMessage');
  return message;
}

/** Unlike the first answer, an edit or follow-up is held to the bot's permissions. */
function draftOf({ body, uploads }: ApiRequest, { place }: Exchange): Draft {
  if (uploads.length > 0 && !place.attachFiles) throw new ApiError('missingPermissions');
  return { body: parseBody(messageBody, body), uploads };
}
