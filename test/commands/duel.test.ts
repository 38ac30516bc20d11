import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { DAY } from '../../src/base/time.js';
import { en } from '../../src/text/languages/en.js';
import { pairsOf } from '../rules/pairs.js';
import { beat, gate, startDuel, startWorld, winRound } from '../support/world.js';

const slowly = (backend) => ({
  ...backend,
  read: (keys) => sleep(50).then(() => backend.read(keys)),
  commit: (commit) => sleep(50).then(() => backend.commit(commit)),
});

test('a one-point duel costs four calls, none of which needs a permission', async () => {
  const { ann, ben, sandbox } = await startWorld();
  const before = sandbox.requests.length;
  const board = await beat(ann, ben);
  expect(sandbox.requests.slice(before).map(({ kind }) => kind)).toEqual(Array(4).fill('callback'));
  expect(board.text).toContain(`${ann.mention} wins the match!`);
  expect([await ann.record(), await ben.record()]).toEqual(['1 win, 0 losses', '0 wins, 1 loss']);
});

test.each(['classic', 'rpsls'] as const)(
  'in %s the sentence, score and records agree with the table',
  async (variant) => {
    const { ann, ben } = await startWorld();
    for (const { first, second, outcome } of pairsOf(variant)) {
      const board = await startDuel(ann, ben, { points: 1, variant });
      await ben.press(board, en.moves[second].label);
      await ann.press(board, en.moves[first].label);
      expect(board.score).toBe({ win: '(1-0)', loss: '(0-1)', tie: '(0-0)' }[outcome]);
      if (outcome === 'tie') {
        expect(board.text).toContain("so it's a tie.");
        await ben.run('forfeit');
        continue;
      }
      const [winner, rule] = outcome === 'win' ? [ann, `${first}-${second}`] : [ben, `${second}-${first}`];
      expect(board.text).toContain(`${winner.mention} wins the round.\n${en.beats[rule]}`);
      expect(board.text).toContain(`${winner.mention} wins the match!`);
    }
    // Each tie ended in Ben's forfeit.
    const [decided, ties] = variant === 'classic' ? [3, 3] : [10, 5];
    expect(await ann.record()).toBe(`${decided + ties} wins, ${decided} losses`);
    expect(await ben.record()).toBe(`${decided} wins, ${decided + ties} losses`);
  },
);

test('nothing public differs with a hidden move', async () => {
  const { ann, ben } = await startWorld();
  const seen = new Set();
  for (const move of ['Rock', 'Paper', 'Scissors']) {
    const board = await startDuel(ann, ben);
    await ann.press(board, move);
    expect(board.text).toContain(`Waiting for ${ben.mention}\n`);
    const score = await ann.run('score');
    seen.add(JSON.stringify([board.snapshot.components, score.text]).replace(/\d{10,}/g, ''));
    await ann.run('forfeit');
  }
  expect(seen.size).toBe(1);
});

test('the first move stands, and a second press privately says which it was', async () => {
  const { ann, ben } = await startWorld({ wrapBackend: slowly });
  const board = await startDuel(ann, ben, { points: 2 });
  const [, second] = await Promise.all([ann.press(board, 'Rock'), ann.press(board, 'Paper')]);
  expect(second).toMatchObject({ private: true, text: expect.stringContaining('already chose rock') });
  await ben.press(board, 'Scissors');
  expect(board.score).toBe('(1-0)');
});

test('a double click is one move', async () => {
  const { ann, ben } = await startWorld();
  const board = await startDuel(ann, ben, { points: 2 });
  await ben.press(board, 'Scissors');
  await Promise.all([ann.press(board, 'Rock'), ann.press(board, 'Rock')]);
  expect(board.score).toBe('(1-0)');
  expect(board.text).toContain(`Waiting for ${ann.mention} and ${ben.mention}`);
});

test('at match point on a slow store, three presses at once play one round', async () => {
  const { ann, ben } = await startWorld({ wrapBackend: slowly });
  const board = await startDuel(ann, ben, { points: 1 });
  await Promise.all([ann.press(board, 'Rock'), ben.press(board, 'Scissors'), ann.press(board, 'Rock')]);
  expect(board).toMatchObject({ score: '(1-0)', buttons: ['Rematch'] });
  expect(await ann.record()).toBe('1 win, 0 losses');
});

test('onlookers are told privately, and a stale press on a finished match redraws it', async () => {
  const { ann, ben, cat, wait } = await startWorld();
  const board = await startDuel(ann, ben, { points: 1 });
  const stale = board.snapshot;
  expect(await cat.press(board, 'Rock')).toMatchObject({
    private: true,
    text: expect.stringContaining('someone else'),
  });
  expect(board.snapshot).toBe(stale);

  await winRound(board, ann, ben);
  await ann.press(stale, 'Rock');
  expect(board).toMatchObject({ score: '(1-0)', buttons: ['Rematch'] });
  expect(await ann.record()).toBe('1 win, 0 losses');

  await wait(DAY);
  expect((await ann.press(stale, 'Rock')).text).toContain('too old');
});

test('a slow Accept cannot land on top of the first move, and a replayed one resets nothing', async () => {
  const { ann, ben, sandbox, channel, answerTo } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user });
  const invitation = board.snapshot;
  const accepting = sandbox.press(ben.user, invitation, 'Accept');
  const { open, opened } = gate();
  sandbox.fault({ on: ({ path }) => path.includes(accepting.token), until: opened });
  await vi.waitFor(() => expect(sandbox.requests.at(-1).path).toContain(accepting.token));
  await sandbox.command(ann.user, channel, 'rps throw', { move: 'paper' }).answer;
  open();
  await answerTo(accepting);
  expect(board.text).toContain(`Waiting for ${ben.mention}\n`);

  await ben.press(board, 'Rock');
  await ben.press(invitation, 'Accept');
  expect(board).toMatchObject({ score: '(1-0)', buttons: ['Rock', 'Paper', 'Scissors'] });
});

test('a press behind a slow write is acknowledged, and the newest state lands last', async () => {
  const { ann, ben, sandbox, answerTo } = await startWorld();
  const board = await startDuel(ann, ben);
  const { open, opened } = gate();
  sandbox.fault({ on: 'callback', until: opened });
  const slow = sandbox.press(ann.user, board.snapshot, 'Paper');
  const behind = sandbox.press(ben.user, board.snapshot, 'Rock');
  expect((await behind.answer).type).toBe(6);
  open();
  await answerTo(slow);
  expect(board.score).toBe('(1-0)');
});

test('a forfeit is no result before the first round is complete, and a loss after it', async () => {
  const { ann, ben } = await startWorld();
  const early = await startDuel(ann, ben);
  await ben.press(early, 'Rock');
  await ann.run('forfeit');
  expect(early.text).toContain('no result');

  const late = await startDuel(ann, ben);
  await winRound(late, ann, ben);
  expect((await ann.run('forfeit')).private).toBe(true);
  expect(late.text).toContain(`${ben.mention} wins the match!\n${ann.mention} forfeited.`);
  expect(await ann.record()).toBe('0 wins, 1 loss');
  expect((await ann.run('forfeit')).text).toContain('no match in this channel');
});

test.each(['thread', 'dm', 'bot-dm'] as const)(
  'a match can be started, played, scored and forfeited in a %s',
  async (kind) => {
    const { ann, sandbox } = await startWorld();
    const place = sandbox.addPlace({ kind });
    const board = await ann.run('start', { points: 2 }, place);
    await ann.press(board, 'Paper');
    await ann.run('forfeit', {}, place);
    expect(board.text).toContain('forfeited');
    expect(await ann.record(place)).toBe('0 wins, 1 loss');
    expect(await ann.record()).toBe(kind === 'thread' ? '0 wins, 1 loss' : '0 wins, 0 losses');
  },
);

test.each(['channel', 'dm'] as const)(
  'a restart in a %s keeps the score and the locked-in move, however long it takes',
  async (kind) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const board = await startDuel(ann, ben, {}, world.sandbox.addPlace({ kind }));
    for (const [winner, loser] of [
      [ann, ben],
      [ben, ann],
      [ann, ben],
    ])
      await winRound(board, winner, loser);
    await ann.press(board, 'Scissors');

    await world.stopBot();
    world.skip(DAY);
    await world.startBot();
    await world.wait(0);
    await ben.press(board, 'Paper');
    expect(board.score).toBe('(3-1)');
  },
);
