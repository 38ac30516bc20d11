import { SECOND } from '../../src/base/time.js';
import { Permission } from '../../src/sandbox/constants.js';
import { winRound } from '../support/world.js';
import { startTournament } from './setup.js';

/** A knockout of three that `winner` wins, whatever the seeding. Gives its last board. */
export async function winTitle(world, winner, [second, third]) {
  const first = await startTournament(world, [winner, second, third]);
  const playing = [winner, second, third].filter(({ user }) =>
    new RegExp(`⏳ ${user.name}|${user.name} ⏳`).test(first.text),
  );
  await winRound(first, playing[0], playing[1]);
  const final = world.latest();
  await winRound(final, winner, playing[1] === second ? third : second);
  await world.wait(0);
  return final;
}

/** Lets the bot manage roles, and gives a harmless role and an admin who may set it. */
export function prepareRole(world) {
  world.channel.botPermissions |= Permission.manageRoles;
  const role = world.sandbox.addRole({ name: 'Champion' });
  const admin = world.addPerson('Admin', { permissions: Permission.manageServer | Permission.manageRoles });
  return {
    role,
    admin,
    holders: (of = role) => world.sandbox.membersWithRole(of).map(({ name }) => name),
    async setRole(to = role) {
      const answer = await admin.admin('settings', { 'champion-role': to });
      await world.wait(0);
      return answer;
    },
  };
}

/** A running arena of one-point matches. The players are paired two by two, and `boards` are their private ones. */
export async function startArena(world, players, place = world.channel) {
  const arena = await players[0].run('arena', { 'starts-in': 0, minutes: 5, points: 1 }, place);
  const boards = [];
  for (const [position, player] of players.entries()) {
    boards.push(await player.press(arena, 'Join'));
    if (position % 2 === 1) await world.wait(3 * SECOND);
  }
  return { arena, boards };
}

export async function endSeason({ mod }) {
  await mod.press(await mod.admin('reset'), 'Confirm');
}
