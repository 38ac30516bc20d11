// What the bot can do with its own token, which depends on its permissions.
import { z } from 'zod';
import { MINUTE } from '../base/time.js';
import { postMessage } from './channel.js';
import { Permission } from './constants.js';
import { messageBody } from './contents.js';
import { ApiError, parseBody } from './errors.js';
import { timeOf } from './ids.js';
import { messageJson } from './payloads.js';
import { BOT_ROLE_POSITION, botHas, isPresent } from './people.js';
import type { ApiRequest, State } from './state.js';

/** Discord says only that it remembers a nonce for "a few minutes". */
const NONCE_LIFETIME = 3 * MINUTE;

const newMessageBody = messageBody.extend({
  nonce: z.union([z.int(), z.string().max(25)]).nullish(),
  enforce_nonce: z.boolean().nullish(),
});

/** With `enforce_nonce`, a repeated nonce returns the earlier message and posts nothing. */
export function postInChannel(state: State, request: ApiRequest, channelId = ''): object {
  const place = state.places.get(channelId);
  if (!place) throw new ApiError('unknownChannel');
  const shutOut = place.kind === 'private-thread' && !isPresent(state.bot, place);
  if (shutOut || !botHas(place, Permission.viewChannel)) throw new ApiError('missingAccess');
  const needed = place.kind.endsWith('thread') ? Permission.sendMessagesInThreads : Permission.sendMessages;
  if (!botHas(place, needed)) throw new ApiError('missingPermissions');
  if (request.uploads.length > 0 && !place.attachFiles) throw new ApiError('missingPermissions');
  const body = parseBody(newMessageBody, request.body);
  const earlier = body.enforce_nonce ? state.nonces.get(String(body.nonce)) : undefined;
  if (earlier && state.now() - timeOf(earlier.id) < NONCE_LIFETIME) return messageJson(state, earlier);
  const message = postMessage(state, { place, origin: undefined }, { body, uploads: request.uploads });
  if (body.nonce != null) state.nonces.set(String(body.nonce), message);
  // A new message reopens an archived thread.
  place.archived = false;
  return messageJson(state, message);
}

/** Gives a member a role (PUT) or takes it away (DELETE). Doing either twice is no error. */
export function changeMemberRole(
  state: State,
  { method }: ApiRequest,
  guildId?: string,
  userId = '',
  roleId = '',
): undefined {
  const places = [...state.places.values()].filter((one) => one.guildId === guildId && !one.userInstalled);
  if (places.length === 0) throw new ApiError('missingAccess');
  if (!places.some((place) => botHas(place, Permission.manageRoles)))
    throw new ApiError('missingPermissions');
  const [user, role] = [state.users.get(userId), state.roles.get(roleId)];
  if (!user?.member) throw new ApiError('unknownMember');
  if (!role || role.guildId !== guildId) throw new ApiError('unknownRole');
  if (role.managed || role.id === guildId || role.position >= BOT_ROLE_POSITION) {
    throw new ApiError('missingPermissions');
  }
  if (method === 'PUT') user.roles.add(role);
  else user.roles.delete(role);
}
