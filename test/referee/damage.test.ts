// One lost document costs that game or that record, and nothing else.
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/base/time.js';
import { games } from '../../src/referee/documents/game.js';
import { seasonIndex, userIndex } from '../../src/referee/documents/indexes.js';
import { ladderIndex, playerId, players } from '../../src/referee/documents/player.js';
import { rivalries, rivalryId } from '../../src/referee/documents/rivalry.js';
import { servers } from '../../src/referee/documents/server.js';
import { keyOf } from '../../src/store/documents.js';
import { sqlitePath } from '../../src/store/open.js';
import { benToMove, TURN } from '../discord/gateway/setup.js';
import { DAMAGE, overwrite, zeroPageWith } from '../support/damage.js';
import { scratchFolder } from '../support/process.js';
import { beat, startWorld, winRound } from '../support/world.js';

/** A game takes the id of the command that began it. */
const keyOfGame = (board) => keyOf(games, board.snapshot.origin.id);
const keyOfPlayer = ({ channel }, { id }) => keyOf(players, playerId(channel.guildId, id));
const forget = async (person) => person.press(await person.run('forget'), 'Confirm');
const reset = async (mod, options?) => mod.press(await mod.admin('reset', options), 'Confirm');

describe.each(Object.entries(DAMAGE))('when it is %s', (_, text) => {
  test('a finished game does not hold up an erasure', async () => {
    const { ann, ben, backend, store, logs } = await startWorld();
    const key = keyOfGame(await beat(ann, ben));
    await overwrite(backend, key, text);

    expect((await forget(ann)).text).toContain('is erased');
    expect(await store.count(userIndex(ann.id))).toBe(0);
    expect(await backend.read([key])).toEqual([undefined]);
    expect(await ben.record()).toBe('0 wins, 1 loss');
    expect(logs).toMatchObject([{ key }]);
  });

  test('a live game traps neither player, and stops no other clock', async () => {
    const world = await startWorld();
    const { ann, ben, cat, backend, wait, logs } = world;
    const lost = await benToMove(world);
    await overwrite(backend, keyOfGame(lost), text);
    const other = await cat.run('open');

    expect((await ben.press(lost, 'Rock')).text).toContain('too old');
    expect((await ann.run('forfeit')).text).toContain('no match');
    await beat(ben, ann);
    await wait(TURN);
    expect(other.text).toContain('lapsed');
    expect(await ben.record()).toBe('1 win, 0 losses');
    expect(logs).toMatchObject([{ key: keyOfGame(lost) }]);
  });

  test('an entrant’s record does not stop a tournament from timing out, or from being cancelled', async () => {
    const world = await startWorld();
    const { ann, ben, cat, mod, backend, wait, latest } = world;
    const lobby = await ann.run('tournament', { points: 2 });
    for (const player of [ben, cat]) await player.press(lobby, 'Join');
    await ann.press(lobby, 'Start');
    await winRound(latest(), ben, cat);
    await ben.press(latest(), 'Rock');
    for (const player of [ann, cat]) await overwrite(backend, keyOfPlayer(world, player), text);

    await wait(MINUTE);
    const final = latest();
    expect(final.text).toContain('Final');
    expect(await ben.record()).toBe('1 win, 0 losses');
    await mod.press(await mod.press(final, 'Cancel tournament'), 'Confirm');
    expect(final.text).toContain('cancelled the tournament');
    expect((await ben.run('open')).private).toBe(false);
  });

  test('a player who is erased leaves the ladder', async () => {
    const world = await startWorld();
    const { ann, ben, backend, channel } = world;
    await beat(ann, ben);
    await overwrite(backend, keyOfPlayer(world, ann), text);
    await overwrite(backend, keyOf(rivalries, rivalryId(channel.guildId, [ann.id, ben.id])), text);

    expect((await forget(ann)).text).toContain('is erased');
    for (const index of [ladderIndex(channel.guildId, 1), seasonIndex(channel.guildId)]) {
      expect(JSON.stringify(await world.store.range(index, { limit: 10 }))).not.toContain(ann.id);
    }
    const { text: ladder } = await ben.run('leaderboard');
    expect(ladder).toMatch(new RegExp(`#1.*(Ben|${ben.id})`));
    expect(ladder).not.toMatch(new RegExp(`Ann|${ann.id}`));
    expect((await ben.run('score')).text).toContain('Rank 1 of 1');
  });

  test('a head-to-head does not hold up a player’s reset', async () => {
    const { ann, ben, cat, mod, backend, channel } = await startWorld();
    for (const loser of [ben, cat]) await beat(ann, loser);
    await overwrite(backend, keyOf(rivalries, rivalryId(channel.guildId, [ann.id, ben.id])), text);

    expect((await reset(mod, { player: ann.user })).text).toContain('are cleared');
    await beat(ben, ann);
    expect((await ann.run('score', { player: ben.user })).text).toMatch(/Head to head.*0 wins, 1 loss/);
    expect((await ann.run('score', { player: cat.user })).text).not.toMatch(/Head to head.*1 win/);
  });

  test('more records than one batch holds do not keep a past season from being swept', async () => {
    const { ann, ben, mod, backend, store, channel, wait } = await startWorld();
    const { guildId } = channel;
    await beat(ann, ben);
    const model = await store.get(players, playerId(guildId, ann.id));
    for (let userId = 1; userId <= 120; userId++) {
      const id = playerId(guildId, `0${userId}`);
      await store.update(id, async (transaction) => {
        await transaction.get(players, id);
        transaction.put(players, id, { ...model, userId: `0${userId}` });
      });
      await overwrite(backend, keyOf(players, id), text);
    }

    expect((await reset(mod)).text).toContain('Season 2');
    for (let batch = 0; batch < 2; batch++) await wait(0);
    expect(await store.count(seasonIndex(guildId))).toBe(0);
    expect(await store.get(servers, guildId)).toMatchObject({ sweepAt: null });
    expect(await store.get(players, playerId(guildId, ann.id))).toBeUndefined();
  });
});

test('a damaged record says so, and its player can still play', async () => {
  const world = await startWorld();
  const { ann, ben, backend, logs } = world;
  await beat(ann, ben);
  await overwrite(backend, keyOfPlayer(world, ann), DAMAGE.invalid);

  await beat(ben, ann);
  expect(await ben.record()).toBe('1 win, 1 loss');
  expect(await ann.run('score')).toMatchObject({
    private: true,
    text: expect.stringContaining('cannot be read'),
  });
  expect(logs).toMatchObject([{ key: keyOfPlayer(world, ann) }]);
});

test('play goes on under a damaged server, and its season’s records are whole once it is repaired', async () => {
  const { ann, ben, mod, backend, channel, logs, wait } = await startWorld();
  const key = keyOf(servers, channel.guildId);
  await reset(mod);
  await wait(0);
  await beat(ann, ben);
  const sound = await overwrite(backend, key, DAMAGE.invalid);

  await beat(ann, ben);
  await overwrite(backend, key, sound);
  expect(await ann.record()).toBe('2 wins, 0 losses');
  expect(logs).toMatchObject([{ key }]);
});

test('an alarm on a zeroed page logs the remedy, and the other clocks run on', async () => {
  const first = await startWorld();
  const boards = [];
  for (let count = 0; count < 16; count++) boards.push(await beat(first.ann, first.ben));
  // SQLite may also fail to write the pages beside a corrupt one, so later games keep the live one away from it.
  first.skip(HOUR);
  for (let count = 0; count < 16; count++) await beat(first.ann, first.ben);
  await first.stopBot();
  const file = join(scratchFolder(), 'rps.db');
  const source = new DatabaseSync(sqlitePath(first.databaseUrl));
  source.prepare('VACUUM INTO ?').run(file);
  source.close();
  const key = keyOfGame(boards[8]);
  zeroPageWith(file, key);

  const databaseUrl = `sqlite://${file}`;
  const { cat, wait, skip, logs } = await startWorld({ databaseUrl });
  skip(DAY - MINUTE);
  const challenge = await cat.run('open');
  await wait(TURN);

  expect(challenge.text).toContain('lapsed');
  expect(logs.map(({ err }) => err?.message)).toContainEqual(
    expect.stringContaining('backup --skip-damaged'),
  );
});

test.each(Object.entries(DAMAGE))(
  'a server that is %s neither hides nor wipes the records of a later season',
  async (_, text) => {
    const { ann, ben, mod, backend, channel, wait } = await startWorld();
    await reset(mod);
    await wait(0);
    await beat(ann, ben);
    await overwrite(backend, keyOf(servers, channel.guildId), text);

    await beat(ann, ben);
    expect(await ann.record()).toBe('2 wins, 0 losses');
  },
);

test('an admin is not told that a damaged document was changed', async () => {
  const world = await startWorld();
  const { ann, ben, mod, backend, channel } = world;
  await beat(ann, ben);
  await mod.admin('settings', { points: 2 });
  for (const key of [keyOf(servers, channel.guildId), keyOfPlayer(world, ann)])
    await overwrite(backend, key, DAMAGE.invalid);

  const answers = [
    await mod.admin('settings', { points: 5 }),
    await reset(mod),
    await reset(mod, { player: ann.user }),
  ];
  expect(answers.map(({ text }) => text)).toEqual(Array(3).fill(expect.stringContaining('cannot be read')));
});
