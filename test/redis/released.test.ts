import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { everythingStored } from '../commands/setup.js';
import { endSeason } from '../commands/titles.js';
import { expectSound, fixture, pressOld, readJson } from '../formats/fixtures.js';
import { ban, startWorld } from '../support/world.js';
import { command, newRedis } from './servers.js';

// This is every key that the first release left in Redis, with four live games and an erasure of Dan under way.
const { strings, sortedSets } = readJson(fixture('redis-format-1', 'keys.json'));
const buttons = readJson(fixture('redis-format-1', 'buttons.json'));

async function loadRedis() {
  const redis = await newRedis();
  await command(redis, 'MSET', ...Object.entries(strings).flat());
  for (const [key, scores] of Object.entries(sortedSets))
    await command(
      redis,
      'ZADD',
      key,
      ...Object.entries(scores).flatMap(([member, score]) => [`${score}`, member]),
    );
  return redis;
}

async function upgrade() {
  const redis = await loadRedis();
  // The new sandbox does not know the stored tokens, and counts their use as a violation.
  const world = await startWorld({ databaseUrl: redis.url, testing: false, allowViolations: true });
  return { ...world, redis, dan: world.addPerson('Dan') };
}

test('the first release’s data passes the doctor, and backs up whole', async () => {
  const documents = Object.keys(strings).flatMap((key) => {
    const [, collection, id] = /::v1:(\w+):(.+)/.exec(key) ?? [];
    return id ? [{ collection, id }] : [];
  });
  expect([...new Set(documents.map(({ collection }) => collection))].sort().join(' ')).toBe(
    'erasure game hush memory player quota rivalry server',
  );
  await expectSound((await loadRedis()).url, documents);
});

test('its records stand, and its live games go on from their old buttons', async () => {
  const world = await upgrade();
  const { ann, ben, cat, mod, dan, sandbox } = world;
  const places = [1, 2, 3, 4].map(() => sandbox.addPlace());
  expect(JSON.stringify(strings)).toContain(dan.id);
  await world.wait(20 * SECOND);
  expect(await everythingStored(world)).not.toContain(dan.id);
  expect(await ann.record()).toBe('3 wins, 0 losses');
  expect((await ann.run('leaderboard')).text).toMatch(/your rank is 1 of 3\.\n.*champions/);
  expect((await mod.admin('settings')).text).toContain('tournaments: 4\n');

  const press = async (...args) => (await pressOld(...args)).text;
  expect(await press(ann, buttons.finished.Rematch, places[3])).toContain('challenges');
  expect(await press(cat, buttons.solo.Rock, places[0])).toContain('Round 5');
  expect(await press(ben, buttons.duel.Rock, places[1])).toContain(`${ann.mention} wins the match`);
  expect(await press(cat, buttons.challenge.Accept, places[2])).toContain('The match is on');
  await press(cat, buttons.bracket.Rock);
  expect(world.latest().text).toContain('Final');
  await expectSound(world.databaseUrl, []);
});

test('its players can be archived, banned and erased', async () => {
  const world = await upgrade();
  const { ann, ben, cat, redis } = world;
  await endSeason(world);
  await ban(world, ann);
  await ann.press(await ann.run('forget'), 'Confirm');
  await world.wait(MINUTE);

  expect((await cat.run('leaderboard', { season: 1 })).text).toMatch(new RegExp(`#1. (Ben|${ben.mention})`));
  expect((await ann.run('open')).text).toContain('You are banned');
  expect(`${await everythingStored(world)} ${await command(redis, 'KEYS', '*')}`).not.toContain(ann.id);
  await expectSound(world.databaseUrl, []);
});
