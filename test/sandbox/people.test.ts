import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { Permission } from '../../src/sandbox/constants.js';
import { BOT_ROLE_POSITION } from '../../src/sandbox/people.js';
import { connect } from './setup.js';

test('people can be renamed, and have a nickname or no display name', async () => {
  const { ann, hello } = await connect();
  Object.assign(ann, { name: 'Annie', nick: 'Boss' });
  const { got } = await hello();
  expect(got.user).toMatchObject({ username: 'ann', globalName: 'Annie' });
  expect(got.member.nick).toBe('Boss');

  ann.name = '';
  expect((await hello()).got.user).toMatchObject({ globalName: null, displayName: 'ann' });
});

test('someone who is not in the server is resolved as a user only, and cannot act there', async () => {
  const { sandbox, ann, ben, place, act } = await connect();
  const stranger = sandbox.addUser({ name: 'Sam', member: false });
  const name = async (owner) =>
    (await act(() => sandbox.command(ann, place, 'poll open', { hours: 1, owner }))).got.options;

  expect((await name(ben)).getMember('owner')).toMatchObject({ nick: null });
  expect((await name(stranger)).getMember('owner')).toBeNull();
  expect((await name(stranger)).getUser('owner').id).toBe(stranger.id);
  expect(() => sandbox.command(stranger, place, 'hello')).toThrow('Sam is not in this server or DM.');
});

test.each([
  ['dm', 1],
  ['group-dm', 3],
])('a %s lists the others in it, and is closed to anyone else', async (kind, type) => {
  const { sandbox, client, ann, ben, hello } = await connect();
  const place = sandbox.addPlace({ kind, recipients: [ann, ben] });
  const packet = new Promise((resolve) =>
    client.ws.once('INTERACTION_CREATE', (data) => resolve(structuredClone(data))),
  );
  await hello(place);

  expect((await packet).channel).toMatchObject({ type, recipients: [{ id: ben.id, global_name: 'Ben' }] });
  expect(() => sandbox.command(sandbox.addUser({ name: 'Sam' }), place, 'hello')).toThrow('Sam is not in');
});

test('an account is years old, unless it is given a date', async () => {
  const { sandbox, place, act, hello } = await connect();
  const createdAt = Date.now() - 86_400_000;
  const [one, twin] = ['One', 'Twin'].map((name) => sandbox.addUser({ name, createdAt }));

  expect((await hello()).got.user.createdAt.getUTCFullYear()).toBe(2024);
  expect((await act(() => sandbox.command(one, place, 'hello'))).got.user.createdTimestamp).toBe(createdAt);
  expect(twin.id).not.toBe(one.id);
});

test('a role option brings the role, and takes nothing else', async () => {
  const options = [{ type: 8, name: 'role', description: 'Which' }];
  const { sandbox, ann, place, act } = await connect({
    commands: [{ name: 'give', description: 'Gives', options }],
  });
  const role = sandbox.addRole({
    name: 'Mods',
    permissions: Permission.manageServer,
    managed: true,
    position: 4,
  });
  const { got } = await act(() => sandbox.command(ann, place, 'give', { role }));

  expect(got.options.getRole('role')).toMatchObject({
    id: role.id,
    permissions: '32',
    managed: true,
    position: 4,
  });
  expect(() => sandbox.command(ann, place, 'give', { role: ann })).toThrow('role must be a role');
});

test('with Manage Roles, the bot gives and takes a role below its own', async () => {
  const { sandbox, client, ann, place, hello } = await connect();
  const role = sandbox.addRole({ name: 'Champion' });
  const route = (user, { id }) => Routes.guildMemberRole(sandbox.guildId, user.id, id);
  const refusal = (user, given) => client.rest.put(route(user, given)).catch(({ code }) => code);
  expect(await refusal(ann, role)).toBe(50013);

  place.botPermissions |= Permission.manageRoles;
  await client.rest.put(route(ann, role));
  const { got } = await hello();
  expect(sandbox.membersWithRole(role)).toEqual([ann]);
  expect(got.appPermissions.has('ManageRoles')).toBe(true);
  await client.rest.delete(route(ann, role));
  expect(sandbox.membersWithRole(role)).toEqual([]);

  expect(await refusal(sandbox.addUser({ name: 'Sam', member: false }), role)).toBe(10007);
  for (const unfit of [{ position: BOT_ROLE_POSITION }, { managed: true }, { id: sandbox.guildId }]) {
    expect(await refusal(ann, sandbox.addRole({ name: 'Other', ...unfit }))).toBe(50013);
  }
  expect(await refusal(ann, { id: '1' })).toBe(10011);
});
