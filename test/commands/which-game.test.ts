// `/rps forfeit`, `/rps throw` and `/rps board` name no game, and a player can have two in a channel.
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { buttonsOf } from '../../src/sandbox/message.js';
import { beat, startDuel, startWorld } from '../support/world.js';
import { restart } from './setup.js';

test('a forfeit just after a duel has ended asks before it gives up the match against the computer', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const solo = await ann.run('start', { points: 3 });
  await ann.press(solo, 'Paper');
  await beat(ben, ann);
  await restart(world);

  const question = await ann.run('forfeit');
  expect(question).toMatchObject({
    private: true,
    buttons: ['Forfeit', 'Cancel'],
    text: expect.stringMatching(/just ended.*\nAnn vs the computer \(1-0\)/),
  });
  await ann.press(question, 'Cancel');
  expect(solo.buttons).toContain('Rock');

  await ann.press(await ann.run('forfeit'), 'Forfeit');
  expect(solo.text).toContain('forfeited');
  expect(await ann.record()).toBe('0 wins, 2 losses');
});

test('a forfeit gives up a running duel at once, and the only game once the duel is long over', async () => {
  const { ann, ben, wait } = await startWorld();
  const solo = await ann.run('start', { points: 3 });
  const duel = await startDuel(ann, ben);
  await ann.run('forfeit');
  expect([duel.buttons, solo.buttons[0]]).toEqual([['Rematch'], 'Rock']);

  await wait(15 * MINUTE);
  expect((await ann.run('forfeit')).text).toMatch(/vs the computer[\s\S]*You gave up the match/);
});

test('with a challenge and a match against the computer, a forfeit asks which', async () => {
  const { ann, ben } = await startWorld();
  const solo = await ann.run('start', { points: 3 });
  const challenge = await ann.run('challenge', { opponent: ben.user });

  const question = await ann.run('forfeit');
  expect(question.text).toMatch(/^Which game.*\nAnn challenges .*\nAnn vs the computer/);
  await ann.press(question, buttonsOf(question.snapshot)[0].custom_id);

  expect(challenge.text).toContain('withdrew');
  expect(solo.buttons).toContain('Rock');
});

test.each(['open', 'tournament'])(
  'an unanswered /rps %s does not block typed moves against the computer',
  async (name) => {
    const { ann } = await startWorld();
    const solo = await ann.run('start', { points: 3 });
    await ann.run(name);
    await ann.run('throw', { move: 'paper' });
    expect(solo.score).toBe('(1-0)');
  },
);

test('/rps board finds a challenge that waits for you in this channel, also after a restart', async () => {
  const world = await startWorld();
  const { ann, ben, cat, sandbox } = world;
  const first = await ann.run('challenge', { opponent: ben.user });
  await restart(world);
  expect((await cat.run('board')).text).toContain('no match in this channel');
  expect((await ben.run('board', {}, sandbox.addPlace())).text).toMatch(/other channels\n👉 Ann challenges/);

  const found = await ben.run('board');
  await ben.press(found, 'Accept');

  expect(found).toMatchObject({ private: false, buttons: ['Rock', 'Paper', 'Scissors'] });
  expect(first).toMatchObject({ buttons: [], text: expect.stringContaining(found.id) });
});
