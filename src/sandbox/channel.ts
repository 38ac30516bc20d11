// Writing to a channel's messages, on behalf of an interaction.
import { Flag } from './constants.js';
import { BLANK, compose, type Draft, notified } from './contents.js';
import { ApiError } from './errors.js';
import { append, remember } from './forget.js';
import type { Exchange } from './interaction.js';
import type { Contents, Message } from './message.js';
import type { State } from './state.js';

export function postMessage(state: State, exchange: Exchange, draft: Draft): Message {
  const contents = compose(BLANK, draft, state.nextId);
  return create(state, exchange, contents, draft.body.flags ?? 0, notified(contents, draft.body));
}

/** The "thinking" message of a deferred reply. */
export function postPlaceholder(state: State, exchange: Exchange, flags: number): Message {
  return create(state, exchange, { ...BLANK, flags: Flag.loading }, flags, []);
}

/** An edit notifies nobody, whoever it mentions. */
export function editMessage(state: State, before: Message, draft: Draft): Message {
  if (before.place.archived) throw new ApiError('archivedThread');
  return save(state, { ...before, ...compose(before, draft, state.nextId), edits: before.edits + 1 });
}

export function deleteMessage(state: State, message: Message): void {
  state.messages.delete(message.id);
  state.events.emit('change', message);
}

export function findMessage(state: State, id: string | undefined): Message {
  const message = state.messages.get(id ?? '');
  if (message === undefined) throw new ApiError('unknownMessage');
  return message;
}

function create(
  state: State,
  exchange: Exchange,
  contents: Contents,
  flags: number,
  mentioned: string[],
): Message {
  const { place, origin } = exchange;
  const isPrivate = (flags & Flag.private) !== 0 || (place.userInstalled && !place.mayPost);
  const message: Message = {
    ...contents,
    id: state.nextId(),
    place,
    origin,
    flags: contents.flags | (isPrivate ? Flag.private : 0),
    private: isPrivate,
    pinged: mentioned.filter((id) => !isPrivate || id === origin.user.id),
    edits: 0,
  };
  for (const userId of message.pinged) append(state.pings, { userId, message }, state.keep);
  return save(state, message);
}

function save(state: State, message: Message): Message {
  remember(state.messages, message.id, message, state.keep);
  state.events.emit('change', message);
  return message;
}
