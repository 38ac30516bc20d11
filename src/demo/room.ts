import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { appendBounded } from '../sandbox/bounded.js';
import { Flag, Permission } from '../sandbox/constants.js';
import { ClientError } from '../sandbox/errors.js';
import { timeOf } from '../sandbox/ids.js';
import { type Attachment, isVisibleTo, type Message } from '../sandbox/message.js';
import type { User } from '../sandbox/people.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { helpFor } from './help.js';
import type { Action, BotMessage, Chat, Offers, Outcome, Snapshot } from './protocol.js';
import { readLine, sameText, valuesOf } from './typing.js';

const FIRST_PLAYERS = ['Ann', 'Ben'];
/** One role that is harmless to give and one that is not, for commands that take a role. */
const ROLES = [{ name: 'Champion' }, { name: 'Moderator', permissions: Permission.manageServer }];
/** All that `/rps-admin` asks of whoever uses it. */
const ADMIN_PERMISSIONS = Permission.manageServer | Permission.manageRoles;
const MAX_PLAYERS = 40;
const ENTRIES_SHOWN = 150;

/** One channel of a sandbox, and the players in it. */
export interface Room {
  readonly events: EventEmitter<{ change: [] }>;
  /** A page that was left open over a restart may ask for a player who is gone. It gets the first player. */
  snapshot(playerIndex: number): Snapshot;
  /** Resolves once the bot has answered, or failed to. */
  act(playerIndex: number, action: Action): Promise<Outcome>;
  attachment(playerIndex: number, messageId: string, id: string): Attachment | undefined;
}

export function openRoom(sandbox: Sandbox, offers: Offers): Room {
  const events: Room['events'] = new EventEmitter();
  const place = sandbox.addPlace();
  place.botPermissions |= Permission.manageRoles;
  const roles = [...ROLES, { name: 'everyone', id: sandbox.guildId }].map((role) => sandbox.addRole(role));
  const players = FIRST_PLAYERS.map((name, playerIndex) =>
    sandbox.addUser({ name, permissions: playerIndex === 0 ? ADMIN_PERMISSIONS : 0n }),
  );
  const mentionables = () => [...players, sandbox.bot, ...roles];
  const chats: Chat[] = [];
  const changed = () => events.emit('change');
  sandbox.events.on('change', changed).on('request', ({ kind }) => kind === 'role' && changed());

  function say({ id: userId }: User, text: string): Outcome {
    appendBounded(chats, { kind: 'chat', id: randomUUID(), time: Date.now(), userId, text }, ENTRIES_SHOWN);
    changed();
    return {};
  }

  function findVisible(user: User | undefined, messageId: string): Message | undefined {
    const message = sandbox.message(messageId);
    return user && message && isVisibleTo(message, user) ? message : undefined;
  }

  async function send(user: User, text: string): Promise<Outcome> {
    if (text === '') return {};
    if (!text.startsWith('/')) return say(user, text);
    const line = readLine(text, sandbox.offeredCommands(user, place), mentionables());
    if (!line) return { error: `${user.name} has no such command. Type / to see the list.` };
    const { name } = line.target;
    const { failure } = await sandbox.command(user, place, name, valuesOf(line, mentionables())).answer;
    return failure ? { error: 'The bot did not respond.' } : {};
  }

  async function suggest(user: User, text: string): Promise<Outcome> {
    const autocomplete = async (command: string, option: string, typed: string) =>
      (await sandbox.autocomplete(user, place, command, option, { [option]: typed }).answer).choices ?? [];
    const offered = sandbox.offeredCommands(user, place);
    return { help: await helpFor(text, { user, offered, mentionables: mentionables(), autocomplete }) };
  }

  function addPlayer(name: string): Outcome {
    if (name === '') return { error: 'A player needs a name.' };
    if (mentionables().some((other) => sameText(other.name, name)))
      return { error: `${name} is here already.` };
    if (players.length >= MAX_PLAYERS) return { error: `The channel is full, at ${MAX_PLAYERS} players.` };
    players.push(sandbox.addUser({ name }));
    changed();
    return { playerIndex: players.length - 1 };
  }

  async function perform(user: User, action: Action): Promise<Outcome> {
    switch (action.type) {
      case 'send':
        return send(user, action.text.trim());
      case 'suggest':
        return suggest(user, action.text);
      case 'add-player':
        return addPlayer(action.name.trim().replace(/\s+/g, ' '));
      case 'language':
        if (!Object.hasOwn(offers.languages, action.locale))
          return { error: 'That language is not offered.' };
        user.locale = action.locale;
        changed();
        return {};
      case 'press': {
        const message = findVisible(user, action.messageId);
        if (!message) return { error: 'That message is gone.' };
        const { failure } = await sandbox.press(user, message, action.customId).answer;
        return failure ? { error: 'This interaction failed.' } : {};
      }
      case 'dismiss': {
        const message = findVisible(user, action.messageId);
        if (!message?.private) return { error: 'Only a private reply can be dismissed.' };
        sandbox.deleteMessage(message);
        return {};
      }
    }
  }

  function snapshot(playerIndex: number): Snapshot {
    const viewer = players[playerIndex];
    if (!viewer) return snapshot(0);
    const messages = sandbox.messages(viewer, place).map((one) => toBotMessage(one, viewer, playerIndex));
    return {
      playerIndex,
      ...offers,
      bot: { id: sandbox.bot.id, name: sandbox.bot.name },
      roles: roles.map(({ id, name }) => ({ id, name })),
      players: players.map((user) => ({
        id: user.id,
        name: user.name,
        locale: user.locale,
        managesServer: (user.permissions & Permission.manageServer) !== 0n,
        roles: Array.from(user.roles, ({ name }) => name),
        pings: sandbox
          .pings(user)
          .map(({ id }) => id)
          .filter((id) => sandbox.message(id)?.private === false),
      })),
      entries: [...chats, ...messages].sort((a, b) => a.time - b.time).slice(-ENTRIES_SHOWN),
    };
  }

  return {
    events,
    snapshot,
    async act(playerIndex, action) {
      const user = players[playerIndex];
      if (!user) return { error: 'There is no such player.' };
      try {
        return await perform(user, action);
      } catch (error) {
        if (error instanceof ClientError) return { error: error.message };
        throw error;
      }
    },
    attachment: (playerIndex, messageId, id) =>
      findVisible(players[playerIndex], messageId)?.attachments.find((attachment) => attachment.id === id),
  };
}

function toBotMessage(message: Message, viewer: User, playerIndex: number): BotMessage {
  const { id, edits, content, components, origin } = message;
  const files = message.attachments.map((file) => [
    `attachment://${file.filename}`,
    `/files/${playerIndex}/${id}/${file.id}`,
  ]);
  return {
    kind: 'bot',
    id,
    time: timeOf(id),
    edits,
    content,
    components,
    invocation:
      origin?.command === undefined ? undefined : { userId: origin.user.id, command: origin.command },
    private: message.private,
    loading: (message.flags & Flag.loading) !== 0,
    pingsViewer: message.pinged.includes(viewer.id),
    files: Object.fromEntries(files),
  };
}
