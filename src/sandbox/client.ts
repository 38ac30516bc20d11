import { deleteMessage } from './channel.js';
import { ComponentType, InteractionType } from './constants.js';
import { ClientError } from './errors.js';
import type { Gateway } from './gateway.js';
import { fixedId, type IdKind, idAt } from './ids.js';
import { type Delivery, type Interaction, interact } from './interaction.js';
import { invocationData, type OfferedCommand, type OptionValues, offeredCommands } from './invocation.js';
import { buttonsOf, isVisibleTo, type Message } from './message.js';
import { createUser, type Place, READ_AND_POST, type Role, type User } from './people.js';
import type { State } from './state.js';

/** What people can do and see in Discord's own client. Anything that it would not allow throws a `ClientError`. */
export interface Client {
  /** The first server. A place is in it unless it is given another `guildId`. */
  readonly guildId: string;
  /** The account dates from February 2024, unless `createdAt` (a time in milliseconds) says otherwise. */
  addUser(user: Pick<User, 'name'> & Partial<User> & { createdAt?: number }): User;
  /** A role of the first server, unless told otherwise. Give it to a role option as it is. */
  addRole(role: Pick<Role, 'name'> & Partial<Role>): Role;
  membersWithRole(role: Role): User[];
  /** The id of another server. The first is on shard 0, the next on shard 1, and so on. */
  addServer(): string;
  /** A channel of the first server, unless told otherwise. */
  addPlace(place?: Partial<Place>): Place;
  offeredCommands(user: User, place: Place): OfferedCommand[];
  /** Runs a command, as in `command(ann, place, 'poll close', { owner: ben })`. */
  command(user: User, place: Place, name: string, options?: OptionValues, delivery?: Delivery): Interaction;
  autocomplete(user: User, place: Place, name: string, focused: string, options?: OptionValues): Interaction;
  /** Presses the button with this `custom_id` or label. The message may be an outdated copy. */
  press(user: User, message: Message, button: string, delivery?: Delivery): Interaction;
  /** Removes a message, as a moderator or a private reply's "Dismiss" does. */
  deleteMessage(message: Message): void;
  /** A message as it is now, unless it was deleted or is older than the `keep` option allows. */
  message(id: string): Message | undefined;
  /** What a user sees in a place, oldest first. */
  messages(user: User, place: Place): Message[];
  /** The messages that notified a user, each as it was then. */
  pings(user: User): Message[];
}

export function createClient(state: State, gateway: Gateway): Client {
  const counts = { application: 0, user: 0, server: 0, channel: 0, role: 0 };
  const nextId = (kind: IdKind) => fixedId(kind, counts[kind]++);
  const guildId = nextId('server');

  function findCommand(user: User, place: Place, name: string): OfferedCommand {
    const offered = offeredCommands(state, user, place).find((one) => one.name === name);
    if (!offered) throw new ClientError(`${user.name} has no command /${name} here.`);
    return offered;
  }

  return {
    guildId,
    addUser({ createdAt, ...user }) {
      const id = createdAt === undefined ? nextId('user') : idAt(createdAt, counts.user++);
      return add(state.users, createUser({ id, ...user }));
    },
    addRole: (role) =>
      add(state.roles, {
        id: nextId('role'),
        guildId,
        permissions: 0n,
        managed: false,
        position: 1,
        ...role,
      }),
    membersWithRole: (role) =>
      [...state.users.values()].filter(({ member, roles }) => member && roles.has(role)),
    addServer: () => nextId('server'),
    addPlace: ({ kind = 'channel', ...place } = {}) =>
      add(state.places, {
        id: nextId('channel'),
        kind,
        guildId: kind.endsWith('dm') ? undefined : guildId,
        userInstalled: kind === 'dm' || kind === 'group-dm',
        botPermissions: READ_AND_POST,
        mayPost: true,
        attachFiles: true,
        forcesPrivate: false,
        followUpsPerMinute: 30,
        archived: false,
        ...place,
      }),
    offeredCommands: (user, place) => offeredCommands(state, user, place),
    command(user, place, name, options = {}, delivery) {
      const data = invocationData(findCommand(user, place, name), place, options);
      const type = InteractionType.command;
      return interact(state, gateway, { type, user, place, data, command: name, delivery });
    },
    autocomplete(user, place, name, focused, options = {}) {
      const data = invocationData(findCommand(user, place, name), place, options, focused);
      return interact(state, gateway, { type: InteractionType.autocomplete, user, place, data });
    },
    press(user, pressed, button, delivery) {
      const data = { component_type: ComponentType.button, custom_id: customIdOf(user, pressed, button) };
      const { place } = pressed;
      return interact(state, gateway, { type: InteractionType.press, user, place, data, pressed, delivery });
    },
    deleteMessage: (message) => deleteMessage(state, message),
    message: (id) => state.messages.get(id),
    messages: (user, place) =>
      [...state.messages.values()]
        .filter((message) => message.place.id === place.id && isVisibleTo(message, user))
        .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id))),
    pings: (user) => state.pings.filter(({ userId }) => userId === user.id).map(({ message }) => message),
  };
}

function add<T extends { readonly id: string }>(byId: Map<string, T>, item: T): T {
  byId.set(item.id, item);
  return item;
}

/** The `custom_id` that a press sends. */
function customIdOf(user: User, message: Message, wanted: string): string {
  if (!isVisibleTo(message, user)) throw new ClientError(`${user.name} cannot see that message.`);
  const buttons = buttonsOf(message);
  const button = buttons.find(({ custom_id, label }) => custom_id === wanted || label === wanted);
  if (!button) {
    const labels = buttons.map(({ label, custom_id }) => label ?? custom_id).join(', ');
    throw new ClientError(`That message has no button "${wanted}". It has: ${labels || 'none'}.`);
  }
  if (button.disabled) throw new ClientError(`"${wanted}" is disabled.`);
  return button.custom_id;
}
