import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { userIndex } from '../../src/referee/documents/indexes.js';
import { FORMAT_VERSION } from '../../src/store/documents.js';
import { prepareRole } from '../commands/titles.js';
import { startWorld } from '../support/world.js';
import { documentsIn, expectSound, fixture, openFixture, pressOld, readJson } from './fixtures.js';

const FORMATS = readdirSync('test/fixtures').filter((name) => name.startsWith('format-'));

test('the current format has a fixture', () => {
  expect(FORMATS).toContain(`format-${FORMAT_VERSION}`);
});

describe.each(['store.db', 'backup.jsonl'])('%s', (source) => {
  test.each(FORMATS)('of %s opens whole', async (folder) => {
    await expectSound(await openFixture(folder, source), documentsIn(fixture(folder, 'backup.jsonl')));
  });

  test('of format-1 keeps its records, and its live games go on from their old buttons', async () => {
    const world = await startWorld({ databaseUrl: await openFixture('format-1', source), testing: false });
    const { ann, ben, cat, mod, sandbox } = world;
    const [second, dan] = [sandbox.addPlace(), world.addPerson('Dan')];
    const buttons = readJson(fixture('format-1', 'buttons.json'));
    world.skip(10 * SECOND);

    expect((await ben.run('score', { player: ann.user })).text).toMatch(
      /^## 1 win, 0 losses[\s\S]*Rating 1732[\s\S]*1 title[\s\S]*0 wins, 1 loss/,
    );
    expect((await cat.run('leaderboard')).text).toMatch(/your rank is 3 of 3\.\n.*champions/);
    expect((await mod.admin('settings')).text).toContain('tournaments: 4\n');

    expect((await pressOld(ben, buttons.duel.Paper)).text).toContain(`${ann.mention} wins the match`);
    expect((await pressOld(cat, buttons.solo.Rock)).text).toContain('Round 8');
    expect((await pressOld(cat, buttons.challenge.Accept)).buttons).toContain('Rock');
    expect((await pressOld(cat, buttons.bracket.Rock, second)).text).toContain('Cat ✅');
    await world.wait(0);
    expect(await world.store.count(userIndex(dan.id))).toBe(0);
  });

  // This fixture is what `doEverything` left, with an erasure of Fay under way.
  async function openSecondRelease() {
    const databaseUrl = await openFixture('format-1-arenas', source);
    // The new sandbox does not know the stored tokens, and counts their use as a violation.
    const world = await startWorld({ databaseUrl, testing: false, allowViolations: true });
    const [dan, eve] = [world.addPerson('Dan'), world.addPerson('Eve')];
    const { holders } = prepareRole(world);
    const fay = world.addPerson('Fay');
    const { stoppedAt, ...boards } = readJson(fixture('format-1-arenas', 'buttons.json'));
    const places = new Map(
      Object.values(boards).map(({ channelId: id }) => [
        id,
        id === world.channel.id ? world.channel : world.sandbox.addPlace({ id }),
      ]),
    );
    world.skip(stoppedAt - world.now());
    async function press(person, board: string, label: string) {
      const { channelId, [label]: customId } = boards[board];
      const command = board === 'entrant' ? 'history' : 'leaderboard';
      return (await pressOld(person, customId, places.get(channelId), command)).followed.text;
    }
    return { ...world, dan, eve, fay, holders, press };
  }

  test('of format-1-arenas keeps its records, archive, settings and ban, and finishes its chores', async () => {
    const world = await openSecondRelease();
    const { ann, ben, mod, eve, fay, store } = world;
    expect(await ann.record()).toBe('2 wins, 0 losses');
    expect((await ann.run('history')).text).toMatch(/Dan.*Ben.*Ben/s);
    expect((await ben.run('leaderboard', { season: 1 })).text).toMatch(/`#1` Ann.*champions: Ann/s);
    expect((await mod.admin('settings')).text).toMatch(/monthly.*role: <@&\d+>.*Banned players: 1/s);
    expect((await eve.run('open')).text).toContain('You are banned');
    expect(JSON.stringify(documentsIn(fixture('format-1-arenas', 'backup.jsonl')))).toContain(fay.id);

    await world.wait(Date.UTC(2030, 1) - world.now());
    expect(await store.count(userIndex(fay.id))).toBe(0);
    expect((await ben.run('leaderboard')).text).toContain('Season 3');
  });

  // Discord had refused an arena's start, another's result and a role change when this one was saved.
  test('of format-1-announcements says all that it still owed', async () => {
    const databaseUrl = await openFixture('format-1-announcements', source);
    const world = await startWorld({ databaseUrl, allowViolations: true });
    const { holders } = prepareRole(world);
    const { stoppedAt, ended, started } = readJson(fixture('format-1-announcements', 'buttons.json'));
    const [place] = [ended, started].map(({ channelId: id }) => world.sandbox.addPlace({ id }));
    world.skip(stoppedAt - world.now());
    await world.wait(3 * SECOND);
    expect(world.cat.pings()).toEqual([expect.stringContaining('The arena has begun')]);
    expect(holders()).toEqual(['Ann']);

    for (const person of [world.ben, world.cat]) await pressOld(person, ended.Join, place);
    expect(world.ann.pings()).toEqual([expect.stringContaining('wins the arena')]);
  });

  test('of format-1-arenas has every kind of live game go on from its old buttons', async () => {
    const world = await openSecondRelease();
    const { ann, ben, cat, dan, press } = world;
    expect(await press(ben, 'entrant', 'Scissors')).toContain('Beat Ann');
    expect(await press(ben, 'duel', 'Rock')).toContain(`${ann.mention} wins the match`);
    expect(await press(ben, 'stake', 'Rock')).toContain(`falls on ${ben.mention}: **owes Ann lunch**`);
    expect(await press(ben, 'slow', 'Rock')).toContain(`${ann.mention} wins the match`);
    expect(await press(ann, 'solo', 'Rock')).toContain('Round 3');
    expect(await press(dan, 'challenge', 'Accept')).toContain('The match is on');
    expect(await press(cat, 'lobby', 'Join')).toContain('Ann, Ben, Cat');
    expect(await press(ben, 'bracket', 'Rock')).toMatch(/✅ Ann.*✅ Ben/s);
    await press(ben, 'group', 'Rock');
    expect(await press(ann, 'group', 'Reveal')).toContain(`${ann.mention} wins`);
    expect(await press(ann, 'finished', 'Rematch')).toContain('already have a duel');
    expect(await press(cat, 'arena', 'Join')).toContain('Score 2');

    await world.wait(5 * MINUTE);
    await world.wait(0);
    expect(world.holders()).toEqual(['Cat']);
    await world.wait(25 * MINUTE);
    expect(ann.pings().join()).toMatch(/Ann’s night\nThe arena has begun/);
    expect(await press(ann, 'booked', 'Join')).toContain('Finding an opponent');
  });
});
