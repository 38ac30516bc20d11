import { expect, test } from 'vitest';
import { DAY, MINUTE, WEEK } from '../../src/base/time.js';
import { beat, startWorld, winRound } from '../support/world.js';
import { startTournament } from './setup.js';
import { startArena, winTitle } from './titles.js';

const WHY = 'Unrated: one of the accounts is under 7 days old.';

const addAccount = (world, age) => world.addPerson('Newt', { createdAt: world.now() - age });
const titlesIn = ({ events }) => events.filter(([name]) => name === 'champion').length;

test('a duel with a new account on either side counts in the records, but is unrated and says why', async () => {
  const world = await startWorld();
  const { ann } = world;
  const newt = addAccount(world, DAY);
  expect((await beat(ann, newt)).text).toContain(WHY);
  expect((await beat(newt, ann)).text).toContain(WHY);

  expect(await ann.record()).toBe('1 win, 1 loss');
  expect((await ann.run('leaderboard')).text).toContain('Nobody is rated yet');
  expect((await ann.run('history')).text.match(/unrated/g)).toHaveLength(2);
  expect(world.events.map(([, { rated }]) => rated)).toEqual([false, false]);
});

test('an account is rated from its seventh day on, and its earlier matches used none of the daily cap', async () => {
  const world = await startWorld();
  const newt = addAccount(world, WEEK - MINUTE);
  for (let match = 0; match < 5; match++) expect((await beat(world.ann, newt)).text).toContain(WHY);
  await world.wait(MINUTE);
  expect((await beat(world.ann, newt)).text).toContain('📈');
});

test('direct messages have no ratings, so they say nothing of it', async () => {
  const world = await startWorld();
  const duel = await beat(world.ann, addAccount(world, DAY), world.sandbox.addPlace({ kind: 'dm' }));
  expect(duel.text).toContain('wins the match');
  expect(duel.text).not.toContain('Unrated');
});

test('a new account does not count toward the three players of a knockout’s title', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const newt = addAccount(world, DAY);
  const final = await winTitle(world, ann, [ben, newt]);
  expect(final.text).toContain(`${ann.mention} wins the tournament`);
  expect(final.text).toContain('accounts at least 7 days old');
  expect(titlesIn(world)).toBe(0);
  expect((await ann.run('leaderboard')).text).not.toMatch(/Newt|champions/);

  await world.wait(WEEK);
  await winTitle(world, ann, [ben, newt]);
  expect(titlesIn(world)).toBe(1);
});

test('a new account does not come to count by erasing itself', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const newt = addAccount(world, DAY);
  await startTournament(world, [ann, ben, newt]);
  await newt.press(await newt.run('forget'), 'Confirm');
  const final = world.latest();
  await winRound(final, ann, ben);
  expect(final.text).toContain('accounts at least 7 days old');
  expect(titlesIn(world)).toBe(0);
});

test('a lobby says that a new account’s matches are unrated', async () => {
  const world = await startWorld();
  const lobby = await world.ann.run('tournament');
  expect(lobby.text).not.toContain('unrated');
  await addAccount(world, DAY).press(lobby, 'Join');
  expect(lobby.text).toContain('under 7 days old are unrated');
});

test.each([
  [1, 0],
  [8, 1],
])('an arena of four with an account of %i days gives %i titles', async (days, titles) => {
  const world = await startWorld();
  const players = [world.ann, addAccount(world, days * DAY), world.ben, world.cat];
  const { arena, boards } = await startArena(world, players);
  for (const [seat, player] of players.entries())
    await player.press(boards[seat], seat % 2 ? 'Rock' : 'Paper');
  expect(boards[0].text.includes('Unrated')).toBe(titles === 0);

  await world.wait(5 * MINUTE);
  expect(arena.text).toContain(`${world.ann.mention} wins the arena`);
  expect(arena.text.includes('at least 7 days old')).toBe(titles === 0);
  expect(titlesIn(world)).toBe(titles);
});
