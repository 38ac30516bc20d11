import { PermissionFlagsBits } from 'discord.js';
import { expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { inviteUrl } from '../../src/discord/setup/application.js';
import { championRoles } from '../../src/referee/documents/champion-role.js';
import { servers } from '../../src/referee/documents/server.js';
import { Permission } from '../../src/sandbox/constants.js';
import { keyOf } from '../../src/store/documents.js';
import { StoreError } from '../../src/store/errors.js';
import { DAMAGE, overwrite } from '../support/damage.js';
import { ban, gate, startWorld } from '../support/world.js';
import { everythingStored, restart } from './setup.js';
import { prepareRole, startArena, winTitle } from './titles.js';

/** The role is set, and Ann has won it. */
async function startWithChampion(options = {}) {
  const world = await startWorld({ allowViolations: true, ...options });
  const prepared = prepareRole(world);
  const { ann, ben, cat } = world;
  await prepared.setRole();
  await winTitle(world, ann, [ben, cat]);
  expect(prepared.holders()).toEqual(['Ann']);
  const settings = async () => (await prepared.admin.admin('settings')).text;
  return { ...world, ...prepared, settings };
}

const giving = ({ kind, method }) => kind === 'role' && method === 'PUT';
const taking = ({ kind, method }) => kind === 'role' && method === 'DELETE';

test('the role passes to each new champion, of a knockout or an arena, across a restart', async () => {
  const world = await startWithChampion({ allowViolations: false });
  const { ann, ben, cat, mod, holders } = world;
  await winTitle(world, ann, [ben, cat]);
  expect(holders()).toEqual(['Ann']);
  await restart(world);
  await winTitle(world, ben, [ann, cat]);
  expect(holders()).toEqual(['Ben']);

  const players = [cat, ann, ben, mod];
  const { boards } = await startArena(world, players);
  for (const [seat, player] of players.entries())
    await player.press(boards[seat], seat % 2 ? 'Rock' : 'Paper');
  await world.wait(5 * MINUTE);
  await world.wait(0);
  expect(holders()).toEqual(['Cat']);
  expect(await world.settings()).not.toContain('⚠️');
});

test('another role replaces it at once, and @everyone unsets it', async () => {
  const world = await startWithChampion();
  const { sandbox, holders, setRole, ann, ben, cat } = world;
  const other = sandbox.addRole({ name: 'Winner' });
  expect((await setRole(other)).text).toContain(`Champion role: <@&${other.id}>`);
  expect([holders(), holders(other)]).toEqual([[], ['Ann']]);

  const everyone = sandbox.addRole({ name: '@everyone', id: sandbox.guildId });
  expect((await setRole(everyone)).text).toContain('Champion role: none');
  await winTitle(world, ben, [ann, cat]);
  expect(holders(other)).toEqual([]);
});

test('setting it needs Manage Roles, and a refusal changes no other setting', async () => {
  const world = await startWorld();
  const { role } = prepareRole(world);
  const { mod } = world;
  const refusal = await mod.admin('settings', { 'champion-role': role, season: 'monthly' });
  expect(refusal.text).toContain('needs Manage Roles');
  expect((await mod.admin('settings')).text).toMatch(/Seasons: manual\n.*role: none/);

  const owner = world.addPerson('Owner', { permissions: Permission.administrator });
  expect((await owner.admin('settings', { 'champion-role': role })).text).toContain(role.id);
});

test('a role that can manage or moderate is refused, and so is an integration’s', async () => {
  const world = await startWorld();
  const { setRole, admin } = prepareRole(world);
  const answerFor = async (traits) =>
    (await setRole(world.sandbox.addRole({ name: 'Role', ...traits }))).text;
  const powers = Object.entries(PermissionFlagsBits).filter(([name]) =>
    /^(Administrator|Manage|Pin|Mention|View(Audit|Guild|Creator))|Members$/.test(name),
  );
  for (const [name, bit] of powers)
    expect(await answerFor({ permissions: bit | Permission.sendMessages }), name).toContain(
      'cannot be a prize',
    );
  expect(await answerFor({ managed: true })).toContain('belongs to an integration');
  expect((await admin.admin('settings')).text).toContain('Champion role: none');
  expect(await answerFor({ permissions: Permission.attachFiles })).toContain('Champion role: <@&');
});

test.each([servers, championRoles])(
  'a damaged $name document refuses the change whole',
  async (collection) => {
    const world = await startWithChampion();
    const other = world.sandbox.addRole({ name: 'Winner' });
    await overwrite(world.backend, keyOf(collection, world.sandbox.guildId), DAMAGE.invalid);
    expect((await world.setRole(other)).text).toContain('cannot be read');
    expect(world.holders()).toEqual(['Ann']);
  },
);

test('a bot without Manage Roles gives a link that grants it, and the ordinary link asks for none', async () => {
  const world = await startWorld();
  const { setRole, admin } = prepareRole(world);
  expect((await setRole()).text).not.toContain('https://');
  world.channel.botPermissions &= ~Permission.manageRoles;

  const link = new URL(/https:\S+/.exec((await admin.admin('settings')).text)[0]);
  expect(link.searchParams.get('permissions')).toBe(
    String(Permission.manageRoles | 1024n | 2048n | 32768n | (1n << 38n)),
  );
  expect(link.searchParams.get('client_id')).toBe(world.sandbox.bot.id);
  expect(new URL(inviteUrl('1')).searchParams.get('permissions') ?? '0').toBe('0');
});

test.each([
  [403, 50013, 'stands above the bot’s own'],
  [403, 50001, 'Discord refused to change the champion role'],
  [404, 10011, 'has been deleted'],
  [404, 10007, 'has left the server'],
  [403, 60003, 'two-factor'],
  [400, 50035, 'Discord refused to change the champion role.'],
])(
  'a refusal %i, code %i, harms no result, is not repeated, and shows in the settings',
  async (status, code, words) => {
    const world = await startWithChampion();
    const { ann, ben, cat, sandbox, settings, holders } = world;
    sandbox.fault({ on: giving, status, code });
    expect((await winTitle(world, ben, [ann, cat])).text).toContain(`${ben.mention} wins the tournament`);
    expect((await ben.run('score')).text).toMatch(/1 (tournament )?title/);
    await world.wait(2 * MINUTE);
    expect(await settings()).toContain(words);
    expect(holders()).toEqual([]);

    await world.setRole();
    expect(holders()).toEqual(['Ben']);
    expect(await settings()).not.toContain('⚠️');
  },
);

test('a role that could not be taken back is taken once the bot may', async () => {
  const world = await startWithChampion();
  const { ann, ben, cat, role, holders } = world;
  role.position = 99;
  await winTitle(world, ben, [ann, cat]);
  await winTitle(world, cat, [ann, ben]);
  expect(holders()).toEqual(['Ann']);

  role.position = 1;
  await world.setRole();
  expect(holders()).toEqual(['Cat']);
});

test('a former champion who has left the server is no problem', async () => {
  const world = await startWithChampion();
  const { ann, ben, cat, mod } = world;
  ann.user.member = false;
  await winTitle(world, ben, [cat, mod]);
  expect(world.holders()).toEqual(['Ben']);
  expect(await world.settings()).not.toContain('⚠️');
});

test.each([{ status: 503 }, { reset: true }])(
  'after the fault %o it tries again by itself',
  async (fault) => {
    const world = await startWithChampion();
    const { ann, ben, cat, sandbox, holders } = world;
    const lift = sandbox.fault({ on: 'role', times: Infinity, ...fault });
    await winTitle(world, ben, [ann, cat]);
    expect(holders()).toEqual(['Ann']);
    lift();
    await world.wait(MINUTE);
    expect(holders()).toEqual(['Ben']);
  },
);

test('a crash between a title and its role is made good at the next start', async () => {
  let hasCrashed = false;
  let isDoomed = false;
  const wrapBackend = (backend) => ({
    ...backend,
    read: (keys) => (hasCrashed ? Promise.reject(new StoreError('gone')) : backend.read(keys)),
    commit(commit) {
      hasCrashed ||= isDoomed && [...commit.writes.keys()].some((key) => key.includes('role'));
      return backend.commit(commit);
    },
  });
  const world = await startWithChampion({ wrapBackend });
  const { ann, ben, cat, holders } = world;
  isDoomed = true;
  await winTitle(world, ben, [ann, cat]);
  await world.stopBot();
  expect(holders()).toEqual(['Ann']);

  [isDoomed, hasCrashed] = [false, false];
  await world.startBot();
  await world.wait(0);
  expect(holders()).toEqual(['Ben']);
});

test('a role whose giving was never confirmed is still taken back', async () => {
  const world = await startWithChampion();
  const { ann, ben, cat, sandbox, holders } = world;
  const lift = sandbox.fault({ on: giving, times: Infinity, when: 'after', status: 503 });
  await winTitle(world, ben, [ann, cat]);
  expect(holders()).toEqual(['Ben']);
  lift();
  await winTitle(world, cat, [ann, ben]);
  expect(holders()).toEqual(['Cat']);
});

test('a slow call cannot give a role that has since been replaced', async () => {
  const world = await startWithChampion();
  const { sandbox, admin, channel, holders } = world;
  const [second, third] = ['Second', 'Third'].map((name) => sandbox.addRole({ name }));
  const set = (role) =>
    sandbox.command(admin.user, channel, 'rps-admin settings', { 'champion-role': role }).answer;
  const slow = gate();
  sandbox.fault({ on: giving, until: slow.opened });
  await set(second);
  await vi.waitFor(() => expect(sandbox.requests.filter(giving)).toHaveLength(2), 10_000);
  await set(third);
  const settled = world.wait(0);
  // These give the later change every chance to overtake the slow call.
  for (let call = 0; call < 10; call++)
    await sandbox.command(admin.user, channel, 'rps-admin settings').answer;
  slow.open();
  await settled;
  expect([holders(), holders(second), holders(third)]).toEqual([[], [], ['Ann']]);
});

test('a banned champion loses the role', async () => {
  const world = await startWithChampion();
  await ban(world, world.ann);
  await world.wait(0);
  expect(world.holders()).toEqual([]);
});

test('an erased champion loses the role', async () => {
  const world = await startWithChampion();
  await world.ann.press(await world.ann.run('forget'), 'Confirm');
  await world.wait(0);
  expect(world.holders()).toEqual([]);
  expect(await everythingStored(world)).not.toContain(world.ann.id);
});

test('a former champion is erased even if Discord will not take their role', async () => {
  const world = await startWithChampion();
  const { ann, ben, cat, sandbox } = world;
  sandbox.fault({ on: taking, times: Infinity, status: 403, code: 50013 });
  await winTitle(world, ben, [ann, cat]);
  expect((await ann.press(await ann.run('forget'), 'Confirm')).text).toContain('is erased');
  await world.wait(0);
  expect(await everythingStored(world)).not.toContain(ann.id);
  expect(await world.settings()).toContain('Discord refused');
});

test.each(['banned', 'erased'])('the role of a champion who is %s passes to the one before', async (fate) => {
  const world = await startWithChampion();
  const { ann, ben, cat } = world;
  await winTitle(world, ben, [ann, cat]);
  expect(world.holders()).toEqual(['Ben']);
  if (fate === 'banned') await ban(world, ben);
  else await ben.press(await ben.run('forget'), 'Confirm');
  await world.wait(0);
  expect(world.holders()).toEqual(['Ann']);
});
