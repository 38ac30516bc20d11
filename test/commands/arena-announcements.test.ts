import { expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { bookings } from '../../src/referee/documents/arena.js';
import { games } from '../../src/referee/documents/game.js';
import { textOf } from '../../src/sandbox/message.js';
import { PATIENCE } from '../discord/gateway/setup.js';
import { gate } from '../support/world.js';
import {
  annMeetsBen,
  arenaWorld,
  callsOf,
  join,
  MINUTES,
  opponentOf,
  PAIRING,
  publicMessages,
  START_AND_WIN,
  startArena,
  TO_THE_END,
  takeRound,
} from './arena-setup.js';

const MAY_POST = { 'a channel': {}, 'a thread': { kind: 'thread' } };
const MAY_NOT_POST = {
  'a closed channel': { botPermissions: 0n },
  'a closed thread': { kind: 'thread', botPermissions: 0n },
  'a user install': { userInstalled: true },
};

/** Ann signs up for an arena that starts long after her token has expired, and ends long after it starts. */
async function bookAhead(world, place) {
  const reply = await world.mod.run('arena', { 'starts-in': 60, minutes: 60, points: 1 }, place);
  const board = world.latest(place);
  await world.ann.press(board, 'Join');
  return { reply, board };
}

async function annBeatsBen(world, board) {
  const [ann, ben] = [await join(world.ann, board), await join(world.ben, board)];
  await world.wait(PAIRING);
  await takeRound(ann, ben);
}

test.each(Object.entries({ ...MAY_POST, ...MAY_NOT_POST }))(
  'in %s, live tokens announce the start and the end',
  async (_, traits) => {
    const world = await arenaWorld();
    const place = world.sandbox.addPlace(traits);
    const [ann, ben] = (await startArena(world, [world.ann, world.ben], {}, place)).players;
    await takeRound(ann, ben);
    await world.wait(TO_THE_END);

    expect(ann.pings()).toEqual(START_AND_WIN);
    expect(ben.pings()).toHaveLength(1);
    expect(callsOf(world, 'channel')).toEqual([]);
  },
);

test.each(Object.entries(MAY_POST))(
  'in %s with no live token, the bot posts both by itself',
  async (_, traits) => {
    const world = await arenaWorld();
    const place = world.sandbox.addPlace(traits);
    const { reply } = await bookAhead(world, place);
    expect(reply.private).toBe(false);
    await world.wait(30 * MINUTE);
    place.archived = place.kind === 'thread';
    await world.wait(30 * MINUTE);
    expect(world.ann.pings()).toEqual([expect.stringContaining('has begun')]);

    await annBeatsBen(world, world.latest(place));
    await world.wait(HOUR + SECOND);
    expect(world.latest(place).text).toContain(`${world.ann.mention} wins the arena`);
    expect(callsOf(world, 'channel').map(({ status }) => status)).toEqual([200, 200]);
    expect(world.logs).toEqual([]);
  },
);

test.each(Object.entries(MAY_NOT_POST))(
  'in %s with no live token, the first press does, as the host is told',
  async (_, traits) => {
    const world = await arenaWorld();
    const place = world.sandbox.addPlace(traits);
    const { reply, board } = await bookAhead(world, place);
    expect(reply).toMatchObject({ private: true, text: expect.stringContaining('the first press of Join') });
    await world.wait(3 * HOUR);
    expect(world.ann.pings()).toEqual([]);

    await world.ben.press(board, 'Join');
    expect(world.ann.pings()).toEqual([expect.stringContaining('has begun')]);
    await world.wait(50 * MINUTE);
    await annBeatsBen(world, board);
    await world.wait(HOUR);
    expect(world.ann.pings()).toHaveLength(1);

    const newest = world.latest(place);
    const open = newest.snapshot;
    for (const person of [world.cat, world.dan]) await person.press(open, 'Join');
    expect(world.ann.pings().slice(1)).toEqual([expect.stringContaining('wins the arena')]);
    expect(newest.buttons).toEqual(['Same time next week']);
    expect(callsOf(world, 'channel')).toEqual([]);
  },
);

test('a host is told when only the end may have to wait for a press', async () => {
  const { ann, sandbox } = await arenaWorld();
  const closed = () => sandbox.addPlace({ botPermissions: 0n });
  const notice = await ann.run('arena', {}, closed());
  expect(notice.private).toBe(true);
  expect(notice.text).not.toContain('opens the arena');
  expect((await ann.run('arena', { minutes: 5 }, closed())).private).toBe(false);
});

test('an arena waits for a press if the bot has lost its permission since the booking', async () => {
  const world = await arenaWorld();
  const { board } = await bookAhead(world, world.channel);
  world.channel.botPermissions = 0n;
  for (const time of [HOUR, 3 * PAIRING, 2 * HOUR]) await world.wait(time);

  await annBeatsBen(world, board);
  expect(world.ann.pings()).toEqual([expect.stringContaining('has begun')]);
  expect(callsOf(world, 'channel')).toHaveLength(1);
});

test.each(['nobody presses', 'the bot is down'])('a booking lapses if %s for a day', async (why) => {
  const world = await arenaWorld();
  if (why === 'nobody presses') world.channel.botPermissions = 0n;
  const { board } = await bookAhead(world, world.channel);
  if (why === 'nobody presses') await world.wait(HOUR);
  await world.stopBot();
  world.skip(DAY + HOUR);
  await world.startBot();
  await world.wait(PAIRING);

  await world.ben.press(board, 'Join');
  expect(board.followed.text).toContain('did not open');
  expect(world.ann.pings()).toEqual([expect.stringContaining('did not open')]);
});

test.each([
  ['the channel route', undefined],
  ['the next press', 0n],
])('an announcement that a token fails to send goes by %s', async (_, botPermissions) => {
  const world = await arenaWorld();
  world.channel.botPermissions = botPermissions ?? world.channel.botPermissions;
  world.sandbox.fault({ on: 'follow-up', status: 400 });
  const { board } = await startArena(world, [world.ann]);
  expect(world.ann.pings()).toHaveLength(botPermissions === 0n ? 0 : 1);

  await join(world.ben, board);
  expect(world.ann.pings()).toHaveLength(1);
});

test('a press whose posts nobody else would see does not open the arena', async () => {
  const world = await arenaWorld();
  const place = world.sandbox.addPlace({ userInstalled: true });
  const { board } = await bookAhead(world, place);
  await world.wait(HOUR);
  place.mayPost = false;
  await join(world.ben, board);
  await world.wait(3 * HOUR);

  place.mayPost = true;
  await annBeatsBen(world, board);
  expect(world.ann.pings()).toEqual([expect.stringContaining('has begun')]);
});

test('the end is not announced with the token of a press that has yet to be answered', async () => {
  const world = await arenaWorld({ sandbox: { answerWithinMs: PATIENCE.timeout } });
  world.channel.botPermissions = 0n;
  const [ann, ben] = (await startArena(world, [world.ann, world.ben])).players;
  await takeRound(ann, ben);
  await ann.play('Pause');
  const { endsAt } = await arenaOf(world);
  await world.wait(endsAt - world.now() - 1.5 * SECOND);

  const [arrived, answer] = [gate(), gate()];
  const isAnswer = ({ kind }) => {
    if (kind === 'callback') arrived.open();
    return kind === 'callback';
  };
  world.sandbox.fault({ on: isAnswer, until: answer.opened });
  world.sandbox.press(ben.user, ben.board.snapshot, 'Pause');
  await arrived.opened;
  const ended = world.wait(2.5 * SECOND);
  await vi.waitUntil(() => callsOf(world, 'follow-up')[1]?.status, PATIENCE);
  answer.open();
  await ended;
  expect(world.latest().text).toContain('wins the arena');
});

test('an arena that outlives its first token moves its board to a new post, and links to it', async () => {
  const world = await arenaWorld();
  world.channel.botPermissions = 0n;
  const { board } = await startArena(world, [], { minutes: 4 * MINUTES });
  await world.wait(10 * MINUTE);
  const [ann, ben] = [await join(world.ann, board), await join(world.ben, board)];
  await world.wait(PAIRING);
  await takeRound(ann, ben);
  await ann.play('Pause');
  await world.wait(2.5 * MINUTE);
  const moved = world.latest();
  expect(board.buttons).toEqual([]);
  expect(board.text).toContain(moved.id);
  expect(moved.pinged).toEqual([]);

  await world.wait(4 * MINUTE);
  const cat = await join(world.cat, moved);
  await world.wait(2 * PAIRING);
  expect(opponentOf(cat)).toBe('Ben');
  expect(moved.text).toContain('Players: 3');
  await world.wait(TO_THE_END);
  expect(moved.text).toContain('wins the arena');
  expect(world.sandbox.requests.filter(({ status }) => status >= 400)).toEqual([]);
});

test('a deleted board is posted again, so that people can still join', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  world.sandbox.deleteMessage(board.snapshot);
  await takeRound(ann, ben);
  for (let round = 0; round < 3; round++) await world.wait(PAIRING);

  expect(publicMessages(world).map(textOf)).toEqual([
    expect.stringContaining('has begun'),
    expect.stringContaining('Ann **2**'),
  ]);
});

async function arenaOf({ store, channel }) {
  return store.get(games, (await store.get(bookings, channel.id)).arenaId);
}
