import { once } from 'node:events';
import { Client, type ClientOptions, type Interaction } from 'discord.js';
import { onTestFinished } from 'vitest';
import {
  type Sandbox,
  type SandboxOptions,
  startSandbox as startUnrecorded,
} from '../../src/sandbox/sandbox.js';
import { startSandbox } from '../support/sandbox.js';

const option = (type: number, name: string, more = {}) => ({ type, name, description: name, ...more });

export const COMMANDS = [
  { name: 'hello', description: 'Says hello' },
  {
    name: 'poll',
    description: 'Polls',
    options: [
      option(1, 'open', {
        options: [
          option(4, 'hours', { required: true, min_value: 1, max_value: 24 }),
          option(3, 'style', { choices: [{ name: 'Secret ballot', value: 'secret' }] }),
          option(6, 'owner'),
          option(3, 'topic', { autocomplete: true }),
        ],
      }),
    ],
  },
  { name: 'purge', description: 'For admins', default_member_permissions: '32', contexts: [0] },
];

export const button = (custom_id: string) => ({ type: 2, style: 1, label: custom_id, custom_id });
export const row = (...ids: string[]) => ({ type: 1, components: ids.map(button) });
export const text = (content: string) => ({ type: 10, content });

export function newClient(sandbox: Sandbox, options: Partial<ClientOptions> = {}) {
  const client = new Client({ intents: [], rest: { api: sandbox.apiUrl }, ...options });
  onTestFinished(() => client.destroy());
  return client;
}

/** `malformed` marks a test whose requests are wrong on purpose, which keeps them from the contract check. */
export async function open({ malformed = false, ...options }: SandboxOptions & { malformed?: boolean } = {}) {
  const sandbox = await (malformed ? startUnrecorded : startSandbox)({ commands: COMMANDS, ...options });
  onTestFinished(() => sandbox.stop());
  return sandbox;
}

/** A sandbox with a real discord.js client logged in, whose part the test plays by hand. */
export async function connect(options?: Parameters<typeof open>[0], clientOptions?: Partial<ClientOptions>) {
  const sandbox = await open(options);
  const client = newClient(sandbox, clientOptions);
  await Promise.all([once(client, 'clientReady'), client.login(sandbox.token)]);
  const [ann, ben] = [sandbox.addUser({ name: 'Ann' }), sandbox.addUser({ name: 'Ben' })];
  const place = sandbox.addPlace();

  /** Does something as a user, and returns it as `sent` and as the bot `got` it. */
  async function act<T>(action: () => T) {
    const arrival = once(client, 'interactionCreate');
    const sent = action();
    const [got] = await arrival;
    return { sent, got: got satisfies Interaction };
  }
  const hello = (where = place) => act(() => sandbox.command(ann, where, 'hello'));

  /** A public message with the button `go`. */
  async function post() {
    const { sent, got } = await hello();
    await got.reply({ content: 'Ready?', components: [row('go')] });
    return sent.original();
  }
  return { sandbox, client, ann, ben, place, act, hello, post };
}
