import { expect, test, vi } from 'vitest';
import { DAY } from '../../src/base/time.js';
import { loadPlayer, savePlayer } from '../../src/referee/documents/player.js';
import { newcomer } from '../../src/rules/rating.js';
import { EMPTY_RECORD } from '../../src/rules/record.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { endSeason } from './titles.js';

test('a duel moves both ratings, and the final board shows each change', async () => {
  const { ann, ben } = await startWorld();
  const board = await beat(ann, ben);
  expect(board.text).toContain(`${ann.mention} 1500 → **1662** (+162)`);
  expect(board.text).toContain(`${ben.mention} 1500 → **1338** (-162)`);
  expect((await ann.run('score')).text).toContain('**Rating 1662** · Rank 1 of 2 · provisional');
});

test('the score opens with the overall record, and adds the head-to-head for someone else', async () => {
  const { ann, ben, cat } = await startWorld();
  await beat(ben, ann);
  await beat(ann, ben);
  await beat(ann, ben);
  await ann.press(await ann.run('start', { points: 1 }), 'Paper');

  const score = await ben.run('score', { player: ann.user });
  expect(score).toMatchObject({ private: false, pinged: [] });
  expect(score.text).toMatch(/^## 3 wins, 1 loss\n/);
  for (const line of [
    `${ben.mention} against Ann: 1 win, 2 losses`,
    'Against people: 2 wins, 1 loss',
    'Against the computer: 1 win, 0 losses',
    'Recent form: ❌✅✅✅',
    'Streak: 3 wins in a row',
    'Rounds: 3 won, 1 lost, 0 tied',
    'Favourite moves: 📄 Paper 75%, 🪨 Rock 25%',
  ]) {
    expect(score.text).toContain(line);
  }
  expect((await cat.run('score')).text).toContain('No finished matches yet');
});

test('the score carries a picture with alt text, where files can be attached', async () => {
  const { ann, ben, sandbox } = await startWorld();
  await beat(ann, ben);
  const score = await ann.run('score');
  await vi.waitFor(() => expect(score.snapshot.attachments).toMatchObject([{ contentType: 'image/png' }]));
  expect(JSON.stringify(score.snapshot.components)).toContain('The rating went from 1500 to 1662');

  const plain = await ann.run('score', {}, sandbox.addPlace({ attachFiles: false }));
  expect(plain).toMatchObject({
    text: score.text.replace(/\n-# The chart.*/, ''),
    snapshot: { attachments: [] },
  });
});

test("only a pair's first five matches of a day are rated, even if one of them is erased", async () => {
  const { ann, ben, cat, wait } = await startWorld();
  for (let match = 0; match < 5; match++)
    expect((await beat(...(match % 2 ? [ann, ben] : [ben, ann]))).text).toContain('→');
  expect((await beat(ann, ben)).text).toContain('Unrated');
  expect(await ann.record()).toBe('3 wins, 3 losses');
  expect((await beat(ann, cat)).text).toContain('→');

  await ben.press(await ben.run('forget'), 'Confirm');
  expect((await beat(ann, ben)).text).toContain('Unrated');
  await wait(DAY / 2);
  expect((await beat(ann, ben)).text).toContain('→');
});

test('direct messages have a record of your own and a head-to-head, and no ladder', async () => {
  const { ann, ben, sandbox } = await startWorld();
  const dm = sandbox.addPlace({ kind: 'dm' });
  expect((await beat(ann, ben, dm)).text).not.toMatch(/→|Unrated/);
  expect((await ann.run('score', {}, dm)).text).not.toContain('Rating');
  expect(await ann.record(sandbox.addPlace({ kind: 'bot-dm' }))).toBe('1 win, 0 losses');
  expect((await ann.run('score', { player: ben.user }, dm)).text).toMatch(
    /1 win, 0 losses\n.* against .*, in direct messages$/,
  );
  for (const name of ['leaderboard', 'tournament']) expect((await ann.run(name, {}, dm)).private).toBe(true);
});

test('the leaderboard pages through the ladder, with ties sharing a rank and the provisional last', async () => {
  const { ann, ben, cat, store, channel } = await startWorld();
  expect((await cat.run('leaderboard')).text).toContain('Nobody is rated yet');
  const values = [1400, 1390, 1380, 1370, 1360, 1350, 1340, 1330, 1320, 1300, 1300, 1200];
  await store.update('seed', async (transaction) => {
    for (const [index, value] of values.entries()) {
      const player = await loadPlayer(transaction, channel.guildId, String(index + 1));
      const rating = { ...newcomer(0), value, matches: 5 };
      savePlayer(transaction, { ...player, record: { ...EMPTY_RECORD, form: 'W' }, rating });
    }
  });
  await beat(ann, ben);

  const board = await ann.run('leaderboard');
  const ranks = () => board.text.match(/#\d+/g).join(' ');
  expect(ranks()).toBe('#1 #2 #3 #4 #5 #6 #7 #8 #9 #10');
  expect(board).toMatchObject({ pinged: [], text: expect.stringContaining('your rank is 13 of 14') });
  await cat.press(board, 'Next');
  expect(ranks()).toBe('#10 #12 #13 #14');
  expect(board.text).toContain('### Provisional\n-# The players below have under 5 rated matches.\n`#13` ');
  await cat.press(board, 'Previous');
  expect(board.text).toContain('Page 1 of 2');
});

test('the score names its season and the span of its chart, and its shares add up to 100', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await endSeason(world);
  const board = await startDuel(ann, ben, { points: 1, variant: 'rpsls' });
  for (const move of ['Rock', 'Scissors', 'Lizard', 'Spock', 'Rock'])
    for (const player of [ann, ben]) await player.press(board, move);
  await winRound(board, ann, ben);

  const score = await ann.run('score');
  await vi.waitFor(() => expect(score.snapshot.attachments).toHaveLength(1));
  expect(score.text).toContain('Season 2');
  expect(score.text).toContain('The chart covers the last rated match.');
  const inTextAndAltText = JSON.stringify(score.snapshot.components).match(/\d+(?=%)/g);
  expect(inTextAndAltText.join(' ')).toBe('33 17 17 17 16 33 17 17 17 16');
});

test('an archive keeps the place of someone who was erased', async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod } = world;
  await beat(ann, cat);
  await beat(ben, cat);
  await beat(ann, mod);
  await endSeason(world);
  await ann.press(await ann.run('forget'), 'Confirm');
  for (const season of [1, 2])
    expect((await cat.run('leaderboard', { season })).text).toContain('`#1` *Former player*\n`#2` Ben');
});
