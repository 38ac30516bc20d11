import { openBackend } from '../../src/store/open.js';

/** Starts a tournament, and gives its bracket. Newcomers are seeded in order of joining. */
export async function startTournament(world, [host, ...others], terms: object = { points: 1 }) {
  const lobby = await host.run('tournament', terms);
  for (const player of others) await player.press(lobby, 'Join');
  await host.press(lobby, 'Start');
  return world.latest();
}

export function crowd(world, size: number) {
  return Array.from({ length: size }, (_, index) => world.addPerson(`Player ${index}`));
}

export async function everythingStored({ databaseUrl }) {
  const backend = await openBackend(databaseUrl);
  let text = '';
  for await (const rows of backend.scan()) text += rows.flat().join('\n');
  await backend.close();
  return text;
}

export function restart(world) {
  return world.stopBot().then(world.startBot);
}
