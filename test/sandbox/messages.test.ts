import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { Flag, Permission } from '../../src/sandbox/constants.js';
import { connect, row, text } from './setup.js';

const V2 = { flags: Flag.componentsV2, components: [text('Board'), row('go')] };

test.each([null, ''])(
  'a press turns a plain message into V2 with the content %j, for good',
  async (content) => {
    const { sandbox, ann, act, post } = await connect();
    const message = await post();
    const { got } = await act(() => sandbox.press(ann, message, 'go'));
    const update = (data) =>
      got.client.rest.post(Routes.interactionCallback(got.id, got.token), { body: { type: 7, data } });

    await expect(update(V2)).rejects.toMatchObject({ code: 50035 });
    await update({ ...V2, content });
    const back = got.webhook.editMessage('@original', {
      content: 'Plain',
      components: [row('go')],
      flags: 0,
    });
    await expect(back).rejects.toMatchObject({ code: 50035 });
    expect(sandbox.message(message.id)).toMatchObject({ content: '', flags: Flag.componentsV2, edits: 1 });
  },
);

test.each([0, Flag.private])(
  'a token edits and deletes its reply and follow-up, with flags %i',
  async (flags) => {
    const { sandbox, ann, place, hello } = await connect();
    const { got } = await hello();
    const contents = () => sandbox.messages(ann, place).map(({ content }) => content);
    await got.reply({ content: 'One', flags });
    const { id } = await got.followUp({ content: 'Two', flags });
    await got.editReply('Uno');
    await got.editReply({ message: id, content: 'Dos' });
    expect(contents()).toEqual(['Uno', 'Dos']);

    await got.deleteReply();
    expect(contents()).toEqual(['Dos']);
    await got.deleteReply(id);
    expect(contents()).toEqual([]);
    await expect(got.deleteReply(id)).rejects.toMatchObject({ code: 10008 });
    await expect(got.editReply('Gone')).rejects.toMatchObject({ code: 10008 });
  },
);

async function connectToChannel(options = {}) {
  const connected = await connect(options);
  const send = (body, where = connected.place) =>
    connected.client.rest.post(Routes.channelMessages(where.id), { body });
  return { ...connected, send };
}

test('a message posted in a channel can be pressed', async () => {
  const { sandbox, ann, place, act, send } = await connectToChannel();
  const posted = await send(V2);
  const { got } = await act(() => sandbox.press(ann, sandbox.message(posted.id), 'go'));
  await got.update({ components: [text('Pressed')] });

  expect(got.message).toMatchObject({ id: posted.id });
  expect(sandbox.messages(ann, place)).toMatchObject([{ components: [text('Pressed')], origin: undefined }]);
});

test('a posted message pings all that it mentions, unless told otherwise', async () => {
  const { sandbox, ann, ben, send } = await connectToChannel();
  const role = sandbox.addRole({ name: 'Players' });
  const content = `<@${ann.id}> <@${ben.id}> <@&${role.id}> @everyone`;
  const pinged = async (allowed_mentions) =>
    sandbox.message((await send({ content, allowed_mentions })).id).pinged;

  expect(await pinged(undefined)).toEqual([ann.id, ben.id, role.id, 'everyone']);
  expect(await pinged({ users: [ben.id] })).toEqual([ben.id]);
});

test('an enforced nonce makes a retry safe, for a few minutes', async () => {
  let now = Date.now();
  const { sandbox, ann, place, send } = await connectToChannel({ now: () => now });
  const body = { content: 'Go!', nonce: 'start', enforce_nonce: true };
  sandbox.fault({ on: 'channel', when: 'after', reset: true });
  await send(body);
  expect(sandbox.messages(ann, place)).toHaveLength(1);

  await send({ ...body, enforce_nonce: false });
  now += 10 * 60_000;
  await send(body);
  expect(sandbox.messages(ann, place)).toHaveLength(3);
});

const { viewChannel, sendMessages, sendMessagesInThreads } = Permission;

test.each([
  ['a channel that it cannot view', { botPermissions: sendMessages }, 50001],
  ['a server that it is not in', { userInstalled: true }, 50001],
  ['a group DM', { kind: 'group-dm' }, 50001],
  ['a read-only channel', { botPermissions: viewChannel | sendMessagesInThreads }, 50013],
  ['a read-only thread', { kind: 'thread', botPermissions: viewChannel | sendMessages }, 50013],
])('the bot cannot post in %s, and app_permissions says so', async (_name, where, code) => {
  const { sandbox, hello, send } = await connectToChannel();
  const place = sandbox.addPlace(where);
  const needed = ['ViewChannel', place.kind === 'thread' ? 'SendMessagesInThreads' : 'SendMessages'];

  await expect(send({ content: 'Hi' }, place)).rejects.toMatchObject({ code });
  expect((await hello(place)).got.appPermissions.has(needed)).toBe(false);
  expect((await hello()).got.appPermissions.has(needed)).toBe(true);
});

test('the bot cannot post in a channel that was never made', async () => {
  const { send } = await connectToChannel();

  await expect(send({ content: 'Hi' }, { id: '1' })).rejects.toMatchObject({ code: 10003 });
});
