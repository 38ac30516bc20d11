import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { Permission } from '../../src/sandbox/constants.js';
import { connect, text } from './setup.js';

const mentions = (count) => Array.from({ length: count }, (_, n) => `<@${n + 1}>`).join('');

test('a place can turn a public answer and its follow-ups private, and says so', async () => {
  const { sandbox, ann, ben, place, hello } = await connect();
  place.forcesPrivate = true;
  const { got } = await hello();
  const { interaction, resource } = await got.reply({ content: 'Hi', withResponse: true });

  expect(interaction.responseMessageEphemeral).toBe(true);
  expect(resource.message.flags.has('Ephemeral')).toBe(true);
  expect((await got.followUp('More')).flags.has('Ephemeral')).toBe(true);
  expect(sandbox.messages(ann, place)).toHaveLength(2);
  expect(sandbox.messages(ben, place)).toEqual([]);
});

test('follow-ups in one channel share 30 a minute, whatever their tokens', async () => {
  let now = Date.now();
  const { sandbox, hello } = await connect({ now: () => now });
  async function answered(where) {
    const { sent, got } = await hello(where);
    await got.reply('Hi');
    return () =>
      fetch(`${sandbox.apiUrl}/v10/webhooks/${sandbox.bot.id}/${sent.token}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ content: 'More' }),
      });
  }
  const [first, second, elsewhere] = [await answered(), await answered(), await answered(sandbox.addPlace())];
  for (let n = 0; n < 30; n++) expect((await first()).status).toBe(200);
  now += 20_000;

  const { status, headers } = await second();
  expect([status, headers.get('x-ratelimit-scope'), headers.get('retry-after')]).toEqual([
    429,
    'shared',
    '40',
  ]);
  expect((await elsewhere()).status).toBe(200);
  now += 40_000;
  expect((await second()).status).toBe(200);
});

test('AutoMod refuses a word in an answer, an edit, a follow-up or a post', async () => {
  const { sandbox, client, place, hello } = await connect();
  place.autoMod = { words: ['pizza'] };
  const { sent, got } = await hello();
  const blocked = { code: 200000 };

  await expect(got.reply({ flags: 32768, components: [text('For PIZZA')] })).rejects.toMatchObject(blocked);
  await got.reply('For pasta');
  await expect(got.editReply('For pizza')).rejects.toMatchObject(blocked);
  await expect(got.followUp('For pizza')).rejects.toMatchObject(blocked);
  const post = client.rest.post(Routes.channelMessages(place.id), { body: { content: 'pizza' } });
  await expect(post).rejects.toMatchObject(blocked);
  expect(sent.original().content).toBe('For pasta');
  expect(sandbox.violations).toEqual([]);
});

test.each([
  [{ mentions: 3 }, 3],
  [{ mentions: 80 }, 50],
  [{}, 50],
])('AutoMod with %j allows %i unique mentions', async (autoMod, limit) => {
  const { place, hello } = await connect();
  place.autoMod = autoMod;
  const { got } = await hello();
  await got.reply(mentions(limit).repeat(2));
  await expect(got.followUp(mentions(limit + 1))).rejects.toMatchObject({ code: 200000 });
});

test('a member who is timed out is resolved as such, and cannot act until it ends', async () => {
  let now = Date.now();
  const { sandbox, ann, ben, place, act, post } = await connect({ now: () => now });
  const message = await post();
  ben.timedOutUntil = now + 60_000;
  const { got } = await act(() => sandbox.command(ann, place, 'poll open', { hours: 1, owner: ben }));

  expect(Date.parse(got.options.getMember('owner').communication_disabled_until)).toBe(ben.timedOutUntil);
  expect(() => sandbox.press(ben, message, 'go')).toThrow('Ben is timed out.');
  now += 60_000;
  expect((await act(() => sandbox.press(ben, message, 'go'))).got.user.id).toBe(ben.id);
});

test('the reason for a role change is recorded', async () => {
  const { sandbox, client, ann, place } = await connect();
  place.botPermissions |= Permission.manageRoles;
  const route = Routes.guildMemberRole(sandbox.guildId, ann.id, sandbox.addRole({ name: 'Champion' }).id);
  await client.rest.put(route, { reason: 'Won it, 3–1' });
  await client.rest.delete(route);

  const reasons = sandbox.requests.filter(({ kind }) => kind === 'role').map(({ reason }) => reason);
  expect(reasons).toEqual(['Won it, 3–1', undefined]);
});

test('a private thread is closed to all but its members, and a post reopens an archived one', async () => {
  const { sandbox, client, ann, ben, hello } = await connect();
  const thread = sandbox.addPlace({ kind: 'private-thread', recipients: [ann] });
  const post = () => client.rest.post(Routes.channelMessages(thread.id), { body: { content: 'Hi' } });
  await (await hello(thread)).got.reply('Answers need no membership');

  expect(() => sandbox.command(ben, thread, 'hello')).toThrow('Ben is not in');
  await expect(post()).rejects.toMatchObject({ code: 50001 });
  Object.assign(thread, { recipients: [ann, sandbox.bot], archived: true });
  await post();
  expect(thread.archived).toBe(false);
});
