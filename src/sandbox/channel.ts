// Posting, editing and deleting messages.

import { appendBounded } from './bounded.js';
import { Flag } from './constants.js';
import { BLANK, compose, type Draft, pingedBy } from './contents.js';
import { ApiError } from './errors.js';
import type { Contents, Message } from './message.js';
import type { State } from './state.js';

type Source = Pick<Message, 'place' | 'origin'>;

export function postMessage(state: State, source: Source, draft: Draft): Message {
  const contents = compose(BLANK, draft, state.nextId);
  const pinged = pingedBy(contents, draft.body, source.origin !== undefined);
  return create(state, source, contents, draft.body.flags ?? 0, pinged);
}

/** The "thinking" message of a deferred reply. */
export function postPlaceholder(state: State, source: Source, flags: number): Message {
  return create(state, source, { ...BLANK, flags: Flag.loading }, flags, []);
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
  { place, origin }: Source,
  contents: Contents,
  flags: number,
  mentioned: string[],
): Message {
  const isPrivate =
    origin !== undefined && ((flags & Flag.private) !== 0 || (place.userInstalled && !place.mayPost));
  const message: Message = {
    ...contents,
    id: state.nextId(),
    place,
    origin,
    flags: contents.flags | (isPrivate ? Flag.private : 0),
    private: isPrivate,
    pinged: mentioned.filter((id) => !isPrivate || id === origin?.user.id),
    edits: 0,
  };
  for (const userId of message.pinged) appendBounded(state.pings, { userId, message }, state.keep);
  return save(state, message);
}

function save(state: State, message: Message): Message {
  state.messages.set(message.id, message);
  state.events.emit('change', message);
  return message;
}
