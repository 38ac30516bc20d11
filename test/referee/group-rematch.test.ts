import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { everythingStored } from '../commands/setup.js';
import { startWorld } from '../support/world.js';

/** Ann writes a stake. Ben hosts its rematch, and Cat hosts the rematch of that, which is still open. */
async function twoRematches() {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const first = (await ann.run('group', { stake: 'buys lunch' })).followed;
  await world.wait(MINUTE);
  const second = await ben.press(first, 'Rematch');
  await world.wait(MINUTE);
  const board = await cat.press(second.followed, 'Rematch');
  expect(board.text).toContain('Stake: buys lunch');
  return { ...world, board };
}

test("forget erases the user's stake from the rematches that others host", async () => {
  const world = await twoRematches();
  const { ann, board } = world;
  await ann.press(await ann.run('forget'), 'Confirm');

  expect(board.text).not.toContain('buys lunch');
  expect(board.buttons).toContain('Rock');
  expect(await everythingStored(world)).not.toMatch(new RegExp(`buys lunch|${ann.id}`));
});

test('a rematch keeps its stake when someone who only passed it on is erased', async () => {
  const { ben, board } = await twoRematches();
  await ben.press(await ben.run('forget'), 'Confirm');

  expect(board.text).toContain('Stake: buys lunch');
});
