import { expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/base/time.js';
import { textOf } from '../../src/sandbox/message.js';
import {
  annMeetsBen,
  arenaWorld,
  callsOf,
  eventsOf,
  join,
  MINUTES,
  opponentOf,
  PAIRING,
  publicMessages,
  REMATCH,
  startArena,
  TO_THE_END,
  TURN,
  takeRound,
} from './arena-setup.js';

test('four play two rounds of matches, and the winner is announced and gets a title', async () => {
  const world = await arenaWorld();
  const { board, players } = await startArena(world, [world.ann, world.ben, world.cat, world.dan], {
    name: 'Games *night*',
  });
  const [ann, ben, cat, dan] = players;
  expect(board.text).toContain('Games \\*night\\*');
  expect(ann.board.private).toBe(true);
  const posted = publicMessages(world).length;

  await takeRound(ann, ben);
  expect(ann.board.text).toMatch(/Score 2 · Rank 1.*\nBeat Ben\n\(1-0\).*\+2/);
  expect(ben.board.text).toMatch(/Score 0 · Rank 4.*\nLost to Ann\n\(0-1\)/);
  await takeRound(cat, dan);
  await world.wait(PAIRING);
  await takeRound(cat, ann);
  await takeRound(dan, ben);
  await world.wait(2 * PAIRING);
  expect(board.text).toContain('Players: 4');
  expect(board.text).toContain('`#1` Cat **4**\n`#2` Ann **2**\n`#3` Dan **2**\n`#4` Ben **0**');
  expect(publicMessages(world)).toHaveLength(posted);

  await world.wait(TO_THE_END);
  expect(world.latest().text).toContain(`${cat.mention} wins the arena`);
  expect(world.latest().text).toMatch(
    /Cat \*\*4\*\* 🥇\n.*Ann \*\*2\*\* 🥈\n.*Dan \*\*2\*\* 🥉\n-# Ann reached that score before Dan.\n-# For <@\d+> <@\d+>$/,
  );
  expect(world.latest().pinged).toEqual([cat.id, ann.id, dan.id]);
  expect(board.buttons).toEqual(['Same time next week']);
  expect(dan.board.text).toMatch(/The arena is over\n.*Score 2 · Rank 3/);
  expect(await cat.record()).toBe('2 wins, 0 losses');

  const where = { kind: 'arena', guildId: world.sandbox.guildId, channelId: world.channel.id };
  expect(eventsOf(world, 'champion')).toEqual([{ ...where, id: board.snapshot.origin.id, winnerId: cat.id }]);
  const results = eventsOf(world, 'result');
  expect(results[0]).toMatchObject({
    ...where,
    winnerId: ann.id,
    loserId: ben.id,
    score: [1, 0],
    ending: 'points',
    rated: true,
  });
  expect(new Set(results.map(({ id }) => id)).size).toBe(4);
  expect(world.logs).toEqual([]);
});

test("a third win in a row scores 4, and a pair's sixth match scores but is unrated", async () => {
  const { world, ann, ben } = await annMeetsBen();
  const scores = [];
  for (const winner of [ann, ann, ann, ann, ben, ann]) {
    await takeRound(winner, winner === ann ? ben : ann);
    scores.push(Number(/Score (\d+)/.exec(ann.board.text)[1]));
    await world.wait(REMATCH);
  }
  expect(scores).toEqual([2, 4, 8, 12, 12, 14]);
  expect(eventsOf(world, 'result').map(({ rated }) => rated)).toEqual([true, true, true, true, true, false]);
  expect(ann.board.text).toContain('Unrated');
});

test('a late joiner is paired before the last opponent is', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await takeRound(ann, ben);
  await world.wait(PAIRING);
  expect(ann.board.text).toContain('Finding an opponent');

  const cat = await join(world.cat, board);
  await world.wait(PAIRING);
  expect(['Ann', 'Ben']).toContain(opponentOf(cat));
});

test('a move stays secret, is final, and counts once when it is pressed twice', async () => {
  const { ann, ben } = await annMeetsBen({ points: 2 });
  const [before, pressed] = [ben.board.text, ben.board.snapshot];
  await ann.play('Paper');
  expect(ben.board.text).toBe(before);
  expect((await ann.play('Rock')).text).toMatch(/already.*paper/i);

  await ben.press(pressed, 'Rock');
  await ben.press(pressed, 'Rock');
  await ann.play('Paper');
  expect([ann.board.score, ben.board.score]).toEqual(['(1-0)', '(0-1)']);
});

test('ten ties in a row score nothing', async () => {
  const { world, ann, ben } = await annMeetsBen();
  for (let tie = 0; tie < 10; tie++) for (const player of [ann, ben]) await player.play('Rock');

  for (const { board } of [ann, ben]) expect(board.text).toMatch(/Score 0.*\nNo result with/);
  expect(eventsOf(world, 'result')).toEqual([]);
});

test('whoever lets their time run out loses, and is paused until they come back', async () => {
  const { world, ann, ben } = await annMeetsBen({ points: 2 });
  await takeRound(ben, ann);
  await ann.play('Rock');
  await world.wait(TURN / 2);
  expect(opponentOf(ben)).toBe('Ann');
  await world.wait(TURN / 2 + SECOND);
  expect(ann.board.text).toContain('Score 2');
  expect(eventsOf(world, 'result')).toMatchObject([{ winnerId: ann.id, ending: 'timeout' }]);

  await world.wait(REMATCH);
  expect(ben.board.text).toContain('Paused');
  await ben.play('Resume');
  await world.wait(REMATCH);
  expect(opponentOf(ann)).toBe('Ben');
});

test.each([
  ['one player', ['Finding an opponent', 'Paused']],
  ['neither', ['Paused', 'Paused']],
])('a first round in which %s moves scores nothing', async (who, states) => {
  const world = await arenaWorld();
  const { players } = await startArena(world, [world.ann, world.ben]);
  if (who === 'one player') await players[0].play('Rock');
  await world.wait(TURN + SECOND);

  for (const [seat, { board }] of players.entries()) {
    expect(board.text).toMatch(/Score 0.*\nNo result with/);
    expect(board.text).toContain(states[seat]);
  }
});

test('Pause lets the match finish, and Join brings the player back with their score', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await ann.play('Pause');
  await takeRound(ann, ben);
  await world.wait(REMATCH);
  expect(ann.board.text).toContain('Paused');

  const back = await join(world.ann, board);
  await world.wait(REMATCH);
  expect(back.board.text).toContain('Score 2');
  expect(opponentOf(back)).toBe('Ben');
  expect(board.text).toContain('Players: 2');
});

test('nobody waits a turn for a player who has dismissed their board', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await takeRound(ann, ben);
  world.sandbox.deleteMessage(ben.board.snapshot);
  await world.wait(REMATCH);
  await world.wait(SECOND);

  expect(ann.board.text).toMatch(/No result with Ben.*Finding an opponent/s);
  await world.wait(REMATCH);
  expect(opponentOf(ann)).toBeUndefined();
  const back = await join(world.ben, board);
  await world.wait(REMATCH);
  expect(opponentOf(back)).toBe('Ann');
  expect(await ben.record()).toBe('0 wins, 1 loss');
});

test('each round that does not reach a player is drawn again, and they do not lose it', async () => {
  const { world, ann, ben } = await annMeetsBen({ points: 3 });
  for (const score of ['(0-1)', '(0-2)']) {
    await ben.play('Rock');
    world.sandbox.fault({ on: 'edit', status: 400, times: 1 });
    await ann.play('Paper');
    expect(ben.board.score).not.toBe(score);
    await ann.play('Paper').then(() => world.wait(TURN + SECOND));
    expect(ben.board.score).toBe(score);
    await ben.play('Paper');
  }
  expect(opponentOf(ben)).toBe('Ann');
});

test('a player whose board is about to expire is paused, and not paired', async () => {
  const world = await arenaWorld();
  const {
    board,
    players: [ann],
  } = await startArena(world, [world.ann], { minutes: 30 });
  await world.wait(13 * MINUTE + 20 * SECOND);
  const ben = await join(world.ben, board);
  await world.wait(PAIRING);

  expect(ann.board.text).toContain('Paused');
  expect(opponentOf(ben)).toBeUndefined();
});

test('nobody is paired in the last 20 seconds, and an unfinished match does not count', async () => {
  const world = await arenaWorld();
  const { board } = await startArena(world, [], { points: 2 });
  await world.wait(MINUTES * MINUTE - 35 * SECOND);
  const [ann, ben] = [await join(world.ann, board), await join(world.ben, board)];
  await world.wait(PAIRING);
  await world.wait(12 * SECOND);
  await takeRound(ann, ben);
  const late = [await join(world.cat, board), await join(world.dan, board)];
  await world.wait(PAIRING);
  expect(late.map(opponentOf)).toEqual([undefined, undefined]);
  expect(late[0].board.text).toContain('No more matches');

  await ann.play('Paper');
  const last = ben.board.snapshot;
  world.skip(18 * SECOND);
  await ben.press(last, 'Rock');
  await world.wait(SECOND);
  expect(ben.board.text).toContain('The arena is over');
  expect(eventsOf(world, 'result')).toEqual([]);
  expect(world.latest().text).toContain('with no winner');
});

test.each(['idle', 'new'])('a fourth player who is %s makes no title', async (why) => {
  const world = await arenaWorld();
  const fourth = world.addPerson('Eve', why === 'new' ? { createdAt: world.now() - DAY } : {});
  const [ann, ben, cat, eve] = (await startArena(world, [world.ann, world.ben, world.cat, fourth])).players;
  await ann.play('Pause');
  await takeRound(ann, ben);
  if (why === 'new') await takeRound(cat, eve);
  else {
    await eve.run('forfeit');
    await world.wait(PAIRING);
    await takeRound(cat, ben);
  }
  await world.wait(TO_THE_END);

  expect(world.latest().text).toContain(`${ann.mention} wins the arena`);
  expect(world.latest().text).toContain('A title takes 4 players');
  expect(eventsOf(world, 'champion')).toEqual([]);
});

test('moves can be typed, and /rps board and /rps forfeit find the match', async () => {
  const { world, ann, ben } = await annMeetsBen({ points: 3, variant: 'rpsls' });
  const typed = await ann.run('throw', { move: 'spock' });
  expect(typed.private).toBe(true);
  await ben.run('throw', { move: 'rock' });
  expect(typed.score).toBe('(1-0)');
  expect(await ben.run('board')).toMatchObject({ private: true, score: '(0-1)' });
  expect(await world.cat.run('board')).toMatchObject({
    private: false,
    buttons: ['Join', 'My board', 'Cancel arena'],
  });

  expect((await ann.run('forfeit')).text).toMatch(/Lost to Ben.*Paused/s);
  expect(eventsOf(world, 'result')).toMatchObject([{ winnerId: ben.id, ending: 'forfeit' }]);
  expect((await ann.run('board')).buttons).toContain('Resume');
});

test("a move writes its player's document, and the opponent's only when it ends the round", async () => {
  const written = new Set<string>();
  const wrapBackend = (backend) => ({
    ...backend,
    commit(commit) {
      const keys = [...commit.writes.keys()].filter((key) => key.includes('game'));
      // The arena's own alarm writes it every two seconds, and nothing else with it while all are playing.
      if (keys.some((key) => key.includes('-'))) for (const key of keys) written.add(/\d+$/.exec(key)[0]);
      return backend.commit(commit);
    },
  });
  const world = await arenaWorld({ wrapBackend });
  const [ann, ben] = (await startArena(world, [world.ann, world.ben, world.cat, world.dan])).players;

  written.clear();
  await ann.play('Paper');
  expect([...written]).toEqual([ann.id]);
  await ben.play('Rock');
  expect(written).toEqual(new Set([ann.id, ben.id]));
});

test('the public board is left alone while nothing changes, and a crowd does not redraw it for each', async () => {
  const world = await arenaWorld();
  const { board } = await startArena(world, []);
  const edits = callsOf(world, 'edit').length;
  for (let round = 0; round < 5; round++) await world.wait(PAIRING);
  expect(callsOf(world, 'edit')).toHaveLength(edits);

  const [startedAt, before] = [world.now(), board.snapshot.edits];
  for (let number = 0; number < 12; number++) await join(world.addPerson(`Player ${number}`), board);
  await world.wait(2 * PAIRING);
  expect(board.snapshot.edits - before).toBeLessThanOrEqual(1 + (world.now() - startedAt) / (3 * SECOND));
  expect(board.text).toContain('Players: 12');
  expect(textOf(board.snapshot).match(/`#\d+`/g)).toHaveLength(10);
});
