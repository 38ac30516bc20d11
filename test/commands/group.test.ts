import { expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/base/time.js';
import { ban, beat, startWorld } from '../support/world.js';
import { crowd, everythingStored, restart } from './setup.js';

/** Each player presses the move in their position, all at once. It gives the answers that they got. */
function throwAll(board, players, moves: string) {
  const labels = moves.split(' ');
  const { snapshot } = board;
  return Promise.all(
    players.map((player, position) => player.press(snapshot, labels[position % labels.length])),
  );
}

/** A second round that Ann and Ben are in, and Cat is out of. */
async function secondRound({ ann, ben, cat }, terms = {}, place?) {
  const board = (await ann.run('group', terms, place)).followed;
  await throwAll(board, [ann, ben, cat], terms.find === 'loser' ? 'Rock Rock Paper' : 'Paper Paper Rock');
  await ann.press(board, 'Reveal');
  return board;
}

test('five friends find who buys lunch, and anyone can see why', async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod, channel } = world;
  const players = [ann, ben, cat, mod, world.addPerson('Eve')];
  const board = (await ann.run('group', { stake: 'buys lunch' })).followed;
  expect(board.text).toMatch(/60 seconds a round.*find a loser.*Stake: buys lunch/s);

  const [answer] = await throwAll(board, players, 'Rock Rock Paper Paper Scissors');
  expect(answer).toMatchObject({ private: true, text: expect.stringContaining('Your throw is in: rock') });
  expect(board.text).toMatch(/Thrown \(5\)\s·\sAnn, Ben, Cat, Mod, Eve/);
  expect(board.text).not.toMatch(/\n.*(rock|paper|scissors)/i);

  await world.wait(MINUTE);
  expect(board.text).toMatch(
    /Rock × 2.*score -1.*\n-# Ann, Ben\n.*Paper × 2.*score \+1\n-# Cat, Mod\n.*Scissors × 1.*score 0\n-# Eve/,
  );
  expect(board.text).toContain('Could still lose (2): Ann, Ben');
  expect(world.latest()).toMatchObject({ pinged: [ann.id, ben.id], buttons: ['Rock', 'Paper', 'Scissors'] });

  await throwAll(board, [ann, ben], 'Rock Scissors');
  expect(board.text).toContain(`${ben.mention} loses`);
  expect(board.text).toContain(`The stake falls on ${ben.mention}`);
  expect(world.latest()).toMatchObject({ pinged: [ben.id], buttons: ['Rematch'] });
  const result = { guildId: channel.guildId, channelId: channel.id, find: 'loser', stake: 'buys lunch' };
  const playerIds = players.map(({ id }) => id);
  expect(world.events).toEqual([
    ['group', { ...result, id: expect.stringMatching(/^\d+$/), playerIds, foundId: ben.id }],
  ]);
  expect(await ben.record()).toBe('0 wins, 0 losses');
  expect((await ben.run('history')).text).toContain('No finished matches');
});

test.each([
  ['a thread', { kind: 'thread' }],
  ['a group DM', { kind: 'group-dm' }],
  ['a server without the bot', { userInstalled: true }],
])('a group finds a winner in %s, across a restart with a throw in', async (_, traits) => {
  const world = await startWorld();
  const board = await secondRound(world, {}, world.sandbox.addPlace({ ...traits, botPermissions: 0n }));
  await world.ann.press(board, 'Rock');
  await restart(world);
  await world.ben.press(board, 'Scissors');
  expect(board).toMatchObject({
    buttons: ['Rematch'],
    text: expect.stringContaining(`${world.ann.mention} wins`),
  });
  expect([world.ben.pings().length, world.cat.pings().length]).toEqual([1, 0]);
});

test('a throw is final, counts for its own round, and only from those who are still in', async () => {
  const { ann, ben, cat, mod } = await startWorld();
  const board = (await ann.run('group')).followed;
  const first = board.snapshot;
  await throwAll(board, [ann, ben, cat], 'Paper Paper Rock');
  expect((await cat.press(board, 'Scissors')).text).toMatch(/already.*rock/);
  expect((await ben.press(board, 'Reveal')).text).toContain('Only the host');
  await ann.press(board, 'Reveal');

  expect((await ann.press(first, 'Rock')).text).toContain('did not count');
  expect((await cat.press(board, 'Rock')).text).toContain('no longer in');
  expect((await mod.press(board, 'Rock')).text).toContain('Only those who threw in the first round');
  await ann.press(first, 'Reveal');
  expect(board.text).toMatch(/Round 2.*Thrown \(0\)/s);
});

test('a typed move is a throw, in the group’s variant', async () => {
  const { ann, ben } = await startWorld();
  const board = (await ann.run('group', { variant: 'rpsls', find: 'winner' })).followed;
  expect((await ben.run('throw', { move: 'spock' })).private).toBe(true);
  await ann.press(board, 'Rock');
  await ann.press(board, 'Reveal');
  expect(board.text).toContain(`${ben.mention} wins`);
});

test('fewer than two throws make no result', async () => {
  const { ann, wait, events } = await startWorld();
  const board = (await ann.run('group', { stake: 'sings', seconds: 30 })).followed;
  await ann.press(board, 'Rock');
  await wait(30 * SECOND);
  expect(board.text).toContain('no result');
  expect(events).toEqual([]);
});

test('seeking a winner, an idle player is out', async () => {
  const world = await startWorld();
  const board = await secondRound(world);
  await world.ben.press(board, 'Rock');
  await world.wait(MINUTE);
  expect(board.text).toContain('Out for not throwing: Ann');
  expect(board.text).toContain(`${world.ben.mention} wins`);
});

test('seeking a winner, there is no result if all are idle', async () => {
  const world = await startWorld();
  const board = await secondRound(world);
  await world.wait(MINUTE);
  expect(board.text).toContain('no result');
  expect(world.events).toEqual([]);
});

test.each([
  ['Paper', 'ann'],
  ['Scissors', 'ben'],
])('seeking a loser, the bot throws for an idle Ann: against %s, %s loses', async (move, loser) => {
  const world = await startWorld({ random: () => 0 });
  const board = await secondRound(world, { find: 'loser' });
  await world.ben.press(board, move);
  await world.wait(MINUTE);
  expect(board.text).toContain('Thrown at random, for not throwing: Ann');
  expect(board.text).toContain(`${world[loser].mention} loses`);
  expect(world.ann.pings().at(-1)).toContain(`Thrown at random, for not throwing: ${world.ann.mention}`);
});

test('after ten rounds that separate nobody a lot decides, and the board says so', async () => {
  const { ann, ben, skip, events } = await startWorld({ random: () => 0.99 });
  const board = (await ann.run('group', { seconds: 840 })).followed;
  for (let round = 1; round <= 10; round++) {
    if (round > 1) expect(board.text).toContain(`separated nobody (${round - 1} of 10`);
    skip(10 * MINUTE);
    await ann.press(board, 'Rock');
    await ben.press(board, 'Rock');
    if (round === 1) await ann.press(board, 'Reveal');
  }
  expect(board.text).toContain('a lot decided');
  expect(board.text).toContain(`${ben.mention} wins`);
  expect(events).toHaveLength(1);
});

test('long rounds that the clock ends outlive the first token', async () => {
  const world = await startWorld();
  const { ann, ben, cat, wait } = world;
  const board = (await ann.run('group', { seconds: 840 })).followed;
  await wait(13 * MINUTE);
  await throwAll(board, [ann, ben, cat], 'Rock');
  await wait(MINUTE);
  await wait(12 * MINUTE);
  await throwAll(board, [ann, ben], 'Rock Paper');
  await wait(2 * MINUTE);
  expect(board.text).toContain(`${ben.mention} wins`);
});

test('a round that no token could show is not played unseen, and a press brings it up', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const board = (await ann.run('group', { find: 'loser' })).followed;
  await throwAll(board, [ann, ben], 'Rock');
  await world.stopBot();
  world.skip(20 * MINUTE);
  await world.startBot();
  for (let minute = 0; minute < 5; minute++) await world.wait(MINUTE);

  expect((await ann.press(board, 'Rock')).text).toContain('did not count');
  expect(board.text).toMatch(/Round 2.*Could still lose \(2\)/s);
  await throwAll(board, [ann, ben], 'Rock Paper');
  expect(board.text).toContain(`${ann.mention} loses`);
});

test('a late press mends a board that has missed its round, and costs one call where it has not', async () => {
  const world = await startWorld();
  const { ann, ben, sandbox } = world;
  const board = await secondRound(world);
  const { snapshot } = board;
  await ann.press(board, 'Rock');
  const lift = sandbox.fault({ on: ['edit', 'follow-up', 'channel'], status: 400, times: Infinity });
  await ben.run('throw', { move: 'rock' });
  await world.wait(SECOND);
  lift();
  expect(board.text).toContain('**Round 2**');

  expect((await ann.press(board, 'Rock')).text).toContain('round is over');
  expect(board.text).toContain('**Round 3**');

  const calls = [];
  sandbox.events.on('request', ({ kind }) => calls.push(kind));
  await ben.press(snapshot, 'Rock');
  expect(calls).toEqual(['callback']);
});

test('a host has one open group in a channel, and it takes nobody’s duel', async () => {
  const { ann, ben, sandbox } = await startWorld();
  const board = (await ann.run('group')).followed;
  await ann.press(board, 'Rock');
  expect((await ann.run('group')).text).toContain('already have a group throw');
  expect((await ann.run('group', {}, sandbox.addPlace())).private).toBe(false);
  expect((await beat(ann, ben)).score).toBe('(1-0)');
  expect((await ben.run('group')).private).toBe(false);
  await ben.press(board, 'Paper');
  await ann.press(board, 'Reveal');
  expect((await ann.run('group')).private).toBe(false);
});

test('Rematch opens one new group on the same terms, however many press it', async () => {
  const world = await startWorld();
  const board = await secondRound(world, { find: 'winner', stake: 'picks', variant: 'rpsls', seconds: 90 });
  await throwAll(board, [world.ann, world.ben], 'Rock Paper');
  await world.wait(3 * DAY);
  const answers = await throwAll(board, [world.ann, world.ben, world.cat], 'Rematch');
  const [opened, ...others] = answers.filter((answer) => !answer.private);
  expect(others).toEqual([]);
  expect(opened.text).toMatch(/90 seconds.*find a winner.*Stake: picks/s);
  expect(opened.buttons).toContain('Spock');
});

test('500 throws count once each, the 501st is refused privately, and all who stay are pinged', async () => {
  const world = await startWorld({ sandbox: { answerWithinMs: 60_000 } });
  const players = crowd(world, 500);
  const board = (await world.ann.run('group', { seconds: 840 })).followed;
  const answers = await throwAll(board, [...players, ...players.slice(0, 50)], 'Rock');
  expect(answers.filter(({ text }) => text.includes('Your throw is in'))).toHaveLength(500);
  expect(board.text).toMatch(/Thrown \(500\).*and 470 more/);
  const refusal = await world.ben.press(board, 'Paper');
  expect(refusal).toMatchObject({ private: true, text: expect.stringContaining('limit of 500') });

  await world.ann.press(board, 'Reveal');
  expect(board.text).toMatch(/Rock × 500/);
  expect(players.filter((player) => player.pings().length !== 1)).toEqual([]);
}, 60_000);

test('a group goes on without a host who asks to be forgotten', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const board = (await ann.run('group')).followed;
  await throwAll(board, [ann, ben, cat], 'Scissors Rock Paper');
  await ann.press(await ann.run('forget'), 'Confirm');
  expect(await everythingStored(world)).not.toMatch(new RegExp(`${ann.id}|"Ann"`));
  await world.wait(MINUTE);
  expect(board.text).toContain(`${cat.mention} wins`);

  await cat.press(await cat.run('forget'), 'Confirm');
  expect(await everythingStored(world)).not.toContain(cat.id);
  expect(board.text).toContain('*Former player* wins');
});

test('board means the player’s own group, before their slow duel and a newer group', async () => {
  const { ann, ben, cat } = await startWorld();
  await ben.run('challenge', { opponent: cat.user, pace: 'slow' });
  await ben.press(await ann.run('group', { stake: 'sings' }), 'Rock');
  await cat.run('group', { stake: 'cooks' });
  for (const player of [ann, ben]) {
    expect(await player.run('board')).toMatchObject({
      private: false,
      text: expect.stringContaining('sings'),
    });
  }
});

test('a typed move that could be for a slow duel does not join a group unasked', async () => {
  const { ann, ben, cat } = await startWorld();
  const board = (await ann.run('group', { stake: 'buys lunch' })).followed;
  await ben.run('challenge', { opponent: cat.user, pace: 'slow' });
  const question = await ben.run('throw', { move: 'rock' });
  expect(board.text).toContain('Thrown (0)');
  expect(question.text).toMatch(/Which.*find a loser.*buys lunch.*Ben challenges/s);

  expect((await ben.press(question, question.buttons[0])).text).toContain('Your throw is in');
  expect(board.text).toMatch(/Thrown \(1\).* Ben/);
});

test('a typed move goes to the group that the player is still in, though a newer one is open', async () => {
  const world = await startWorld();
  const board = await secondRound(world);
  await world.cat.run('group', { stake: 'buys lunch' });
  await world.ben.run('throw', { move: 'rock' });
  expect(board.text).toMatch(/Round 2.*Thrown \(1\)/s);
});

test('asking to be forgotten is no escape from the stake: the bot throws for a nameless player', async () => {
  const world = await startWorld({ random: () => 0 });
  const board = await secondRound(world, { find: 'loser', stake: 'sings' });
  await world.ben.press(await world.ben.run('forget'), 'Confirm');
  await world.ann.press(board, 'Paper');
  expect(board.text).toContain('The stake falls on *Former player*: **sings**');
  expect(await everythingStored(world)).not.toContain(world.ben.id);
  expect(world.events).toEqual([]);
});

test('a typed throw that ends a group posts the result, if the board is too old to edit', async () => {
  const { ann, ben, wait, latest } = await startWorld();
  await ann.run('group', { seconds: 840 });
  for (const player of [ann, ben]) await player.run('throw', { move: 'rock' });
  await wait(14 * MINUTE);
  await wait(5 * MINUTE);
  await ann.run('throw', { move: 'rock' });
  await ben.run('throw', { move: 'paper' });
  expect(latest().text).toContain(`${ben.mention} wins`);
});

test('of rounds in which nobody throws only the first pings, and so they keep to a user install’s limit', async () => {
  const world = await startWorld({ random: () => 0 });
  const board = await secondRound(world, { find: 'loser' }, world.sandbox.addPlace({ kind: 'group-dm' }));
  for (let round = 0; round < 10; round++) await world.wait(MINUTE);
  expect(board.text).toContain('a lot decided');
  expect(world.ben.pings().filter((ping) => ping.includes('throw again'))).toEqual([
    expect.not.stringContaining('Thrown at random'),
    expect.stringContaining('Thrown at random'),
  ]);
});

test('Reveal is refused privately until two have thrown', async () => {
  const { ann } = await startWorld();
  const board = await ann.run('group');
  await ann.press(board, 'Rock');
  expect(await ann.press(board, 'Reveal')).toMatchObject({
    private: true,
    text: 'Reveal needs at least two throws.',
  });
  expect(board.buttons).toContain('Rock');
});

test('the winner of a stake wins it, and Rematch pings the other players once', async () => {
  const world = await startWorld();
  const { ann, ben, cat, wait } = world;
  const board = await secondRound(world, { find: 'winner', stake: 'picks the film' });
  await throwAll(board, [ann, ben], 'Rock Paper');
  expect(board.text).toContain(`${ben.mention} wins the stake: **picks the film**`);

  const result = board.snapshot;
  const rematch = await cat.press(result, 'Rematch');
  expect(world.latest()).toMatchObject({
    pinged: [ann.id, ben.id],
    text: expect.stringContaining(rematch.id),
  });
  await wait(MINUTE);
  const again = await cat.press(result, 'Rematch');
  expect(world.latest().id).toBe(again.id);
});

test('two presses of Rematch make one game, even when the last one is no longer stored', async () => {
  const world = await startWorld();
  const board = await secondRound(world);
  await throwAll(board, [world.ann, world.ben], 'Rock Paper');
  await world.wait(2 * DAY);
  const answers = await throwAll(board, [world.ann, world.ben], 'Rematch');
  expect(answers.filter((answer) => !answer.private)).toHaveLength(1);
});

test.each(['banned', 'erased'])('a round ends at once when the last to throw is %s', async (fate) => {
  const world = await startWorld();
  const { ann, ben } = world;
  const board = await secondRound(world);
  await ann.press(board, 'Rock');
  await (fate === 'banned' ? ban(world, ben) : ben.press(await ben.run('forget'), 'Confirm'));
  for (const text of [board.text, ann.pings().at(-1)])
    expect(text).toContain(`${ann.mention} wins\nA player was removed during the last round.`);
  expect(board.text).not.toContain('separated nobody');
});

test.each([
  ['the loser', 'ben', /falls on \*Former player\*: \*\*sings/],
  ['the host, whose words the stake is,', 'ann', /falls on <@\d+>: \*\*sings/],
])('a finished board keeps its result when %s is erased', async (_, who, result) => {
  const world = await startWorld();
  const board = await secondRound(world, { find: 'loser', stake: 'sings' });
  await throwAll(board, [world.ann, world.ben], 'Paper Rock');
  await world[who].press(await world[who].run('forget'), 'Confirm');
  expect(board.text).toMatch(result);
  expect(await everythingStored(world)).not.toContain(world[who].id);
});

test.each([3, 14])('in a group of %i, whoever is out for not throwing is pinged with that', async (size) => {
  const world = await startWorld();
  const players = crowd(world, size);
  const [first, second, idle] = players;
  const board = (await first.run('group')).followed;
  await throwAll(board, players, 'Rock');
  await first.press(board, 'Reveal');
  await throwAll(board, [first, second], 'Rock');
  await world.wait(MINUTE);
  expect(idle.pings().at(-1)).toMatch(new RegExp(`\nOut for not throwing: .*${idle.mention}`));

  await first.press(board, 'Rock');
  await world.wait(MINUTE);
  expect(second.pings().at(-1)).toMatch(new RegExp(` wins\nOut for not throwing: ${second.mention}$`));
  expect(idle.pings()).toHaveLength(2);
});

test('the rule is given once, and those left in the search for a loser are not said to be in', async () => {
  const world = await startWorld();
  expect((await world.mod.run('group', { find: 'loser' })).text).toContain('The bottom score loses');
  const board = await secondRound(world, { find: 'loser' });
  expect(board.text).toContain('Could still lose (2): Ann, Ben');
  expect(board.text).not.toContain('Your throw plays');
  expect(world.ben.pings()).toEqual([expect.stringContaining('Could still lose (2): <@')]);
});

test('a ban that leaves one player ends the search for a loser at once, and is given as the reason', async () => {
  const world = await startWorld();
  const board = await secondRound(world, { find: 'loser' });
  await ban(world, world.ben);
  for (const text of [board.text, world.ann.pings().at(-1)])
    expect(text).toMatch(/no result.*\nA player was removed/);
});

test('a ban in an earlier round is not the reason when nobody throws', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const board = (await ann.run('group')).followed;
  await throwAll(board, [ann, ben, cat], 'Rock');
  await ban(world, cat);
  await ann.press(board, 'Reveal');
  await world.wait(MINUTE);
  expect(board.text).toContain('Too few people threw');
});

test.each(['expired', 'erased'])('Rematch says so when its stake has %s', async (fate) => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const board = await secondRound(world, { find: 'loser', stake: 'sings' });
  await throwAll(board, [ann, ben], 'Paper Rock');
  await (fate === 'expired' ? world.wait(15 * DAY) : ann.press(await ann.run('forget'), 'Confirm'));
  expect(await cat.press(board, 'Rematch')).toMatchObject({
    private: true,
    text: expect.stringContaining('stake is no longer stored'),
  });
});
