import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/base/time.js';
import { plainText } from '../../src/discord/views/plain-text.js';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { scratchFolder } from '../support/process.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { crowd, everythingStored, restart } from './setup.js';

/** Each match as one line, without its time. */
function matchesIn({ text }) {
  return [...text.matchAll(/^([✅❌].*)\n-# <t:\d+:R>(.*)$/gmu)].map(([, result, how]) =>
    `${result}${how}`.replaceAll('**', '').replace(/\s/g, ' '),
  );
}

test('it privately lists each match, newest first, with how it ended and the rating change', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  await beat(ann, ben);
  const firstEndedAt = world.now();
  await world.wait(DAY);
  await winRound(await startDuel(ann, cat, { stake: 'sings' }), ann, cat);
  await ann.run('forfeit');
  const timedOut = await startDuel(ben, ann, { stake: 'sings' });
  await winRound(timedOut, ben, ann);
  await ann.press(timedOut, 'Rock');
  await world.wait(6 * MINUTE);
  await ann.press(await ann.run('start', { points: 1, difficulty: 'hard' }), 'Paper');
  await restart(world);

  const history = await cat.run('history', { player: ann.user });
  expect(history).toMatchObject({ private: true, text: expect.stringContaining('matches of Ann') });
  expect(matchesIn(history)).toEqual([
    expect.stringMatching(/^✅ \(1-0\) Computer \(.+\) · Ann won on points · unrated$/),
    '✅ (0-1) Ben · Ann won on time · 🎯 Stake: sings',
    '❌ (1-0) Cat · Cat won by forfeit · 🎯 Stake: sings',
    expect.stringMatching(/^✅ \(1-0\) Ben · Ann won on points · rating \+162$/),
  ]);
  const oldest = Number([...history.text.matchAll(/<t:(\d+)/g)].at(-1)[1]) * 1000;
  expect(Math.abs(oldest - firstEndedAt)).toBeLessThan(MINUTE);
  expect(matchesIn(await ben.run('history')).at(-1)).toMatch(
    /^❌ \(0-1\) Ann · Ann won on points · rating -162$/,
  );
});

test('it keeps the last twenty, which fit into a message with the longest names', async () => {
  const world = await startWorld();
  const opponents = crowd(world, 21);
  for (const [number, opponent] of opponents.entries()) {
    opponent.user.name = `${number}`.padEnd(32, '*');
    await beat(world.ann, opponent);
  }
  const numbers = matchesIn(await world.ann.run('history')).map((line) => Number(/\) (\d+)/.exec(line)[1]));
  expect(numbers).toEqual(Array.from({ length: 20 }, (_, position) => 20 - position));
});

test('each server has its own, and a match with no result is in none', async () => {
  const { ann, ben, sandbox } = await startWorld();
  const abroad = sandbox.addPlace({ guildId: sandbox.addServer() });
  await beat(ann, ben, abroad);
  await startDuel(ann, ben);
  await ben.run('forfeit');
  expect((await ann.run('history')).text).toContain('No finished matches');
  expect(matchesIn(await ann.run('history', {}, abroad))).toHaveLength(1);
});

test('an erased opponent shows as a placeholder, even in the match that the erasure ended', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await beat(ann, ben);
  await beat(ann, ben, world.sandbox.addPlace({ kind: 'dm' }));
  await winRound(await startDuel(ann, ben), ann, ben);
  await ann.press(await ann.run('forget'), 'Confirm');

  expect(await everythingStored(world)).not.toMatch(new RegExp(`${ann.id}|"Ann"`));
  expect(matchesIn(await ben.run('history'))).toEqual([
    expect.stringContaining('*Former player* · Ben won by forfeit'),
    expect.stringContaining('*Former player* · *Former player* won on points'),
  ]);
  expect(matchesIn(await ann.run('history'))).toEqual([]);
});

test('an admin’s reset of a player clears their history alone', async () => {
  const { ann, ben, mod } = await startWorld();
  await beat(ann, ben);
  await mod.press(await mod.admin('reset', { player: ann.user }), 'Confirm');
  expect(matchesIn(await ann.run('history'))).toEqual([]);
  expect(matchesIn(await ben.run('history'))).toHaveLength(1);
});

test('in DMs a player sees only their own, and their own tally against a friend', async () => {
  const { ann, ben, cat, sandbox } = await startWorld();
  const [dm, group] = [sandbox.addPlace({ kind: 'dm' }), sandbox.addPlace({ kind: 'group-dm' })];
  await beat(ann, ben, dm);
  await beat(ann, ben, group);
  await beat(ben, ann, dm);
  await beat(ben, cat, group);
  await beat(ann, ben);

  expect(matchesIn(await ann.run('history', {}, dm))).toHaveLength(3);
  const refusal = await ann.run('history', { player: ben.user }, dm);
  expect(refusal).toMatchObject({ private: true, text: expect.stringContaining('your own') });
  expect((await ann.run('score', { player: ben.user }, dm)).text).toContain('2 wins, 1 loss');
  expect((await ben.run('score', { player: ann.user }, dm)).text).toContain('1 win, 2 losses');
});

test('a backup carries histories, DM tallies, slow duels and open groups', async () => {
  const before = await startWorld();
  const { ann, ben, sandbox } = before;
  await beat(ann, ben);
  await beat(ann, ben, sandbox.addPlace({ kind: 'dm' }));
  const terms = { opponent: ben.user, pace: 'slow', points: 1, stake: 'cooks' };
  await ann.press(await ann.run('challenge', terms), 'Paper');
  await before.cat.press(await before.mod.run('group', { stake: 'sings' }), 'Rock');
  await before.stopBot();

  const folder = scratchFolder();
  const [file, databaseUrl] = [join(folder, 'backup.jsonl'), `sqlite://${join(folder, 'restored.db')}`];
  await writeBackup({ databaseUrl: before.databaseUrl, file, collections: COLLECTIONS });
  await restoreBackup({ databaseUrl, file, collections: COLLECTIONS });
  // A new sandbox gives its people and places the same ids, and knows none of the old tokens.
  const after = await startWorld({ databaseUrl });
  await after.stopBot();
  after.skip(DAY);
  await after.startBot();

  expect(matchesIn(await after.ben.run('history'))).toHaveLength(1);
  const dm = after.sandbox.addPlace({ kind: 'dm' });
  expect((await after.ann.run('score', { player: after.ben.user }, dm)).text).toContain('1 win, 0 losses');
  const duel = await after.ben.run('board');
  await after.ben.press(duel, 'Rock');
  expect(duel.text).toContain(`falls on ${ben.mention}: **cooks**`);
  const group = await after.mod.run('board');
  await after.mod.press(group, 'Paper');
  await after.mod.press(group, 'Reveal');
  expect(group.followed.text).toContain(`falls on ${after.cat.mention}: **sings**`);
});

test('a stake is whole and only text, and goes when either player is erased', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const long = `<@${cat.id}> **buys** `.padEnd(80, 'x');
  await winRound(await startDuel(ann, ben, { points: 1, stake: long }), ann, ben);
  await winRound(await startDuel(ben, ann, { stake: 'yodels' }), ann, ben);
  expect((await ben.run('history')).text).toContain(`Stake: ${plainText(long)}`);

  await ann.press(await ann.run('forget'), 'Confirm');
  expect(matchesIn(await ben.run('history'))).toHaveLength(2);
  expect(await everythingStored(world)).not.toMatch(/buys|yodels/);
});
