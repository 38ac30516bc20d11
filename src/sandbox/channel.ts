// Posting, editing and deleting messages.

import { appendBounded } from './bounded.js';
import { Flag } from './constants.js';
import { BLANK, compose, type Draft, pingedBy } from './contents.js';
import { ApiError } from './errors.js';
import { type Contents, type Message, textOf } from './message.js';
import type { Place } from './people.js';
import type { State } from './state.js';

const HIGHEST_MENTION_LIMIT = 50;

type Source = Pick<Message, 'place' | 'origin'>;

export function postMessage(state: State, source: Source, draft: Draft): Message {
  const contents = compose(BLANK, draft, state.nextId);
  moderate(source.place, contents);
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
  const contents = compose(before, draft, state.nextId);
  moderate(before.place, contents);
  return save(state, { ...before, ...contents, edits: before.edits + 1 });
}

/** Discord does not say whether AutoMod spares a private message or a mention that pings nobody, so this spares neither. */
function moderate({ autoMod }: Place, contents: Contents): void {
  if (!autoMod) return;
  const { words = [], mentions = HIGHEST_MENTION_LIMIT } = autoMod;
  const text = textOf(contents).toLowerCase();
  const mentioned = new Set(text.match(/(?<=<@[!&]?)\d+(?=>)/g));
  const tooMany = mentioned.size > Math.min(mentions, HIGHEST_MENTION_LIMIT);
  if (tooMany || words.some((word) => text.includes(word.toLowerCase()))) throw new ApiError('autoMod');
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
  const forced = place.forcesPrivate || (place.userInstalled && !place.mayPost);
  const isPrivate = origin !== undefined && ((flags & Flag.private) !== 0 || forced);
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
