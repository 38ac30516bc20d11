import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { everythingStored } from '../commands/setup.js';
import { doEverything, STORES_EVERYTHING } from '../formats/everything.js';
import { startWorld } from '../support/world.js';

/** The whole game on a store. `newUrl` gives the address of an empty one. */
export function gameSuite(newUrl) {
  test('every kind of game is played, ranked, erased and timed out', async () => {
    const world = await startWorld({ ...STORES_EVERYTHING, databaseUrl: await newUrl() });
    const { ann, ben, cat } = world;
    await doEverything(world);
    expect((await ben.run('leaderboard')).text).toMatch(new RegExp(`#1.*(Ann|${ann.id})`));
    expect(await everythingStored(world)).toContain(ann.id);
    const challenge = await cat.run('open', {}, world.sandbox.addPlace());

    expect((await ann.press(await ann.run('forget'), 'Confirm')).text).toContain('is erased');
    await world.wait(0);
    expect(await everythingStored(world)).not.toContain(ann.id);
    await world.wait(6 * MINUTE);
    expect(challenge.text).toContain('lapsed');
    expect(world.logs).toEqual([]);
  }, 300_000);
}
