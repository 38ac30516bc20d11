import { expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/base/time.js';
import { games } from '../../src/referee/documents/game.js';
import { buttonsOf } from '../../src/sandbox/message.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { restart } from './setup.js';

const gameIdOf = (board) => buttonsOf(board.snapshot)[0].custom_id.split(':')[2];

test("a rematch is a challenge, which the other's Rematch accepts", async () => {
  const { ann, ben } = await startWorld();
  const board = await beat(ann, ben);
  const again = await ben.press(board, 'Rematch');
  expect(again).toMatchObject({ pinged: [ann.id], text: expect.stringContaining('First to 1 point') });

  await ann.press(board, 'Rematch');
  expect(again.text).toContain(`${ben.mention} vs ${ann.mention}`);
  expect(again.buttons).toContain('Rock');
});

test('both pressing Rematch at once makes one match', async () => {
  const { ann, ben, sandbox, channel, view } = await startWorld();
  const board = await beat(ann, ben);
  await Promise.all([ann.press(board, 'Rematch'), ben.press(board, 'Rematch')]);
  const posts = sandbox.messages(sandbox.bot, channel).map(view);
  expect(posts.map(({ buttons }) => buttons[0])).toEqual(['Rematch', 'Rock']);
});

test('Rematch works a month later, when its match is no longer stored, and only for its players', async () => {
  const world = await startWorld();
  const { ann, ben, cat, store } = world;
  const solo = await ann.run('start', { points: 1, difficulty: 'easy' });
  const duel = await startDuel(ann, ben, { points: 1, variant: 'rpsls' });
  const ids = [solo, duel].map(gameIdOf);
  await ann.press(solo, 'Paper');
  await winRound(duel, ann, ben);
  await world.wait(30 * DAY);
  await restart(world);
  for (const id of ids) expect(await store.get(games, id)).toBeUndefined();

  for (const board of [solo, duel])
    expect((await cat.press(board, 'Rematch')).text).toContain('someone else');
  expect((await ann.press(solo, 'Rematch')).text).toContain('First to 1 point · Easy');
  expect(await ben.press(duel, 'Rematch')).toMatchObject({
    pinged: [ann.id],
    text: expect.stringContaining('lizard, Spock · First to 1 point'),
  });
});

test.each(['expired', 'been erased'])('Rematch says so when its stake has %s', async (fate) => {
  const world = await startWorld();
  const { ann, ben } = world;
  const board = await startDuel(ann, ben, { points: 1, stake: 'sings' });
  await winRound(board, ann, ben);
  await (fate === 'expired' ? world.wait(15 * DAY) : ann.press(await ann.run('forget'), 'Confirm'));

  const told = { private: true, text: expect.stringContaining('stake is no longer stored') };
  expect(await ben.press(board, 'Rematch')).toMatchObject(told);
  expect(await ann.press(board, 'Rematch')).toMatchObject(told);
});

test('a lost stake is told even where the new challenge does not ping', async () => {
  const { ann, ben, wait } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user, stake: 'sings' });
  await wait(6 * MINUTE);
  await ben.press(await ben.run('forget'), 'Confirm');
  expect((await ann.press(board, 'Challenge again')).text).toContain('stake is no longer stored');
});

test("a rematch keeps its points, and runs on the server's present clock", async () => {
  const { ann, ben, mod, wait } = await startWorld();
  const board = await beat(ann, ben);
  await mod.admin('settings', { 'turn-seconds': 20, points: 7 });

  const again = await ann.press(board, 'Rematch');
  await ben.press(again, 'Accept');
  await wait(20 * SECOND);

  expect(again.text).toMatch(/Time ran out[\s\S]*First to 1 point/);
});

test.each(['challenge', 'open'])('whoever wakes up to a lapsed /rps %s can ask back', async (name) => {
  const { ann, ben, wait } = await startWorld();
  const lapsed = await ann.run(name, { points: 2, ...(name === 'challenge' && { opponent: ben.user }) });
  await wait(5 * MINUTE);
  await wait(2 * DAY);
  expect(lapsed.buttons).toEqual(['Challenge again']);

  const back = await ben.press(lapsed, 'Challenge again');

  expect(back.pinged).toEqual([ann.id]);
  expect(back.text).toMatch(new RegExp(`${ben.mention} challenges ${ann.mention}!\n.*First to 2 points`));
});

test("the first release's Rematch button works while its match is stored, and then says how to go on", async () => {
  const { ann, ben, cat, wait } = await startWorld();
  const board = await startDuel(ann, ben, { points: 1 });
  const button = { type: 2, label: 'Rematch', custom_id: `1:rematch:${gameIdOf(board)}` };
  await winRound(board, ann, ben);
  const old = { ...board.snapshot, components: [{ type: 1, components: [button] }] };

  expect((await cat.press(old, 'Rematch')).text).toContain('someone else');
  const again = await ben.press(old, 'Rematch');
  await ann.press(old, 'Rematch');
  expect(again).toMatchObject({ pinged: [ann.id], buttons: ['Rock', 'Paper', 'Scissors'] });

  await wait(2 * DAY);
  expect((await ben.press(old, 'Rematch')).text).toMatch(/too old to use.*rps challenge/);
});
