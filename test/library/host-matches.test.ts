// A host starts matches from its own command, vetoes them, and hears of their end.
import { join } from 'node:path';
import { Client, Events, MessageFlags } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRps } from '../../src/app.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { guardCallbacks } from '../../src/host-matches.js';
import { buttonsOf, textOf } from '../../src/sandbox/message.js';
import { everythingStored, restart } from '../commands/setup.js';
import { PATIENCE } from '../discord/gateway/setup.js';
import { discordForCli } from '../support/cli-bot.js';
import { runCli, scratchFolder } from '../support/process.js';
import { ban, beat, gate, startDuel, startWorld, winRound } from '../support/world.js';

const DUEL = {
  name: 'duel',
  description: 'Duel',
  options: [{ type: 6, name: 'opponent', description: 'Whom' }],
};

/** A host whose `/duel` does whatever the test asks, with the real interaction. */
async function host(options = {}) {
  const { sandbox } = await discordForCli({ commands: [DUEL] });
  const client = new Client({ intents: [], rest: { api: sandbox.apiUrl } });
  const ends = [];
  const databaseUrl = `sqlite://${join(scratchFolder(), 'rps.db')}`;
  const rps = await createRps({ databaseUrl, onEnd: (end) => ends.push(end), ...options });
  onTestFinished(() => rps.close().then(() => client.destroy()));
  rps.attach(client, { register: false });
  await client.login(sandbox.token);
  await vi.waitUntil(() => client.isReady(), PATIENCE);
  const place = sandbox.addPlace();
  const [ann, ben] = ['Ann', 'Ben'].map((name) => sandbox.addUser({ name }));
  const handle = (handler) =>
    new Promise((resolve) =>
      client.once(Events.InteractionCreate, (one) => resolve(Promise.resolve(one).then(handler))),
    );
  function duel(user, handler, opponent = user === ann ? ben : ann) {
    const handled = handle((one) => handler(one, one.options.getUser('opponent')));
    sandbox.command(user, place, 'duel', { opponent });
    return handled;
  }
  const seen = (user) => sandbox.messages(user, place);
  const press = async (user, message, label) =>
    (await sandbox.press(user, sandbox.message(message.id), label).answer).message;
  return { sandbox, rps, ann, ben, place, ends, handle, duel, seen, press };
}

const DEFERRALS = { unanswered: async () => {}, deferred: (one) => one.deferReply() };

test.each(Object.entries(DEFERRALS))(
  'an %s command becomes a challenge that pings, and its data comes back',
  async (_, defer) => {
    const { sandbox, rps, ann, ben, place, ends, duel, seen, press } = await host();
    const data = { coins: 50, note: ':ledger-7' };
    const { id } = await duel(ann, (one, opponent) =>
      defer(one).then(() => rps.challenge(one, { opponent, points: 1, stake: '50 coins', data })),
    );
    expect(seen(ben)).toMatchObject([{ pinged: [ben.id] }]);
    const [board] = seen(ben);
    for (const [user, label] of [
      [ben, 'Accept'],
      [ann, 'Rock'],
      [ben, 'Paper'],
    ])
      await press(user, board, label);

    await vi.waitUntil(() => ends.length > 0, PATIENCE);
    expect(ends).toEqual([
      {
        id,
        guildId: place.guildId,
        channelId: place.id,
        playerIds: [ann.id, ben.id],
        askedIds: [],
        winnerId: ben.id,
        loserId: ann.id,
        score: [1, 0],
        ending: 'points',
        rated: false,
        data,
      },
    ]);
    expect(JSON.stringify(sandbox.requests)).not.toContain('ledger-7');
    expect(sandbox.violations).toEqual([]);
  },
);

test.each(Object.entries(DEFERRALS))(
  'the refusal of an %s command is private, and has a code',
  async (_, defer) => {
    const { rps, ann, ben, duel, seen } = await host();
    const started = await duel(
      ann,
      (one, opponent) => defer(one).then(() => rps.challenge(one, { opponent })),
      ann,
    );
    expect(started).toEqual({ refused: 'self' });
    expect([seen(ann).map(textOf), seen(ben)]).toEqual([[expect.stringContaining('against yourself')], []]);
  },
);

test.each(['unanswered', 'deferred'])(
  'a button that is %s starts a match against the computer, and is left alone',
  async (how) => {
    const { sandbox, rps, ann, duel, handle, seen } = await host();
    const components = [{ type: 1, components: [{ type: 2, style: 1, custom_id: 'mine', label: 'Play' }] }];
    await duel(ann, (one) => one.reply({ content: 'Menu', components }));
    const started = handle(async (one) => {
      if (how === 'deferred') await one.deferUpdate();
      return rps.play(one, { points: 5, difficulty: 'easy' });
    });
    sandbox.press(ann, seen(ann)[0], 'Play');
    expect(await started).toEqual({ id: expect.any(String) });
    expect(seen(ann).map(textOf)).toEqual(['Menu', expect.stringContaining('First to 5 points · Easy')]);
  },
);

test('the time that a host spends after deferring is not taken off the countdown', async () => {
  const realNow = Date.now;
  let skipped = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + skipped);
  onTestFinished(() => clock.mockRestore());
  const { rps, ann, duel, seen } = await host({ turnSeconds: 600 });
  await duel(ann, async (one) => {
    await one.deferReply();
    skipped = 5 * MINUTE;
    return rps.challenge(one);
  });
  const [, seconds] = /<t:(\d+):R>/.exec(textOf(seen(ann)[0]));
  expect(Math.round((seconds * SECOND - Date.now()) / MINUTE)).toBe(10);
});

test('a private deferral takes a match against the computer, but no challenge', async () => {
  const { rps, ann, ben, duel, seen, press } = await host();
  await duel(ann, async (one) => {
    await one.deferReply({ flags: MessageFlags.Ephemeral });
    await expect(rps.challenge(one)).rejects.toThrow(
      new TypeError('challenge cannot answer a private deferral, since nobody else would see it.'),
    );
    return rps.play(one);
  });
  expect(textOf(await press(ann, seen(ann)[0], 'Rock'))).toContain('The computer chose');
  expect(seen(ben)).toEqual([]);
});

test.each([
  ['challenge', { opponent: null, pace: null, stake: null }],
  ['play', { difficulty: null }],
])('%s takes null, which discord.js gives for a missing option, for the default', async (method, nulls) => {
  const { rps, ann, duel, seen } = await host();
  await duel(ann, (one) => rps[method](one, { points: null, variant: null, data: null, ...nulls }));
  expect(textOf(seen(ann)[0])).toContain('First to 3 points');
});

test('a wrong option, or an interaction that was replied to, is a TypeError that says so', async () => {
  const { rps, ann, duel } = await host();
  await duel(ann, async (one) => {
    for (const [options, words] of [
      [{ points: 0 }, /points/],
      [{ opponent: '123' }, /opponent: expected a discord.js User/],
      [{ data: 'x'.repeat(1024) }, /data: expected at most 1024 bytes/],
      [{ data: new Date() }, /data/],
      [{ stake: 'x'.repeat(81) }, /stake/],
      [{ coins: 5 }, /coins/],
    ])
      await expect(rps.challenge(one, options)).rejects.toMatchObject({
        name: 'TypeError',
        message: expect.stringMatching(words),
      });
    await rps.play(one);
    await expect(rps.play(one)).rejects.toMatchObject({
      name: 'TypeError',
      message: expect.stringContaining('not been replied to'),
    });
  });
});

test('a counter-challenge accepts only for equal data, and Rematch carries the data under a new id', async () => {
  const starts = [];
  const { rps, ann, ben, duel, seen, press } = await host({
    beforeStart: (start) => void starts.push(start),
  });
  const bet = (data) => (one, opponent) => rps.challenge(one, { opponent, points: 1, data });
  const { id } = await duel(ann, bet({ coins: 5, game: 'a' }));
  expect(await duel(ben, bet({ coins: 1 }))).toEqual({ refused: 'challengedFirst' });
  expect(await duel(ben, bet({ game: 'a', coins: 5 }))).toEqual({ id });
  const [board] = seen(ann);
  await vi.waitUntil(() => buttonsOf(seen(ann)[0])[0].label === 'Rock', PATIENCE);
  await press(ann, board, 'Rock');
  const over = await press(ben, board, 'Paper');
  expect(buttonsOf(over)[0].custom_id).toBe(`1:rematch:${id}`);

  await press(ben, await press(ann, over, 'Rematch'), 'Accept');
  expect(starts.map(({ data }) => data)).toEqual(Array(2).fill({ coins: 5, game: 'a' }));
  expect(starts[1].id).not.toBe(id);
});

const logger = { debug() {}, info() {}, warn() {}, error() {} };

test.each([
  ['madePrivate', ({ place }) => Object.assign(place, { forcesPrivate: true })],
  ['autoMod', ({ sandbox }) => sandbox.fault({ on: 'callback', status: 400, code: 200000 })],
  ['failed', ({ sandbox }) => sandbox.fault({ on: 'callback', status: 400 })],
])('a challenge that nobody saw is refused as %s, and onEnd hears that it failed', async (refused, spoil) => {
  const bot = await host({ logger });
  spoil(bot);
  expect(await bot.duel(bot.ann, (one) => bot.rps.challenge(one))).toEqual({ refused });
  await expect.poll(() => bot.ends, PATIENCE).toMatchObject([{ ending: 'failed' }]);
});

test('a challenge that was posted has its id, even if the notice after it fails', async () => {
  const { sandbox, rps, ann, duel, seen, press } = await host({ logger });
  const challenge = () => duel(ann, (one, opponent) => rps.challenge(one, { opponent }));
  await challenge();
  await press(ann, seen(ann)[0], 'Withdraw');
  sandbox.fault({ on: 'follow-up', status: 400 });
  expect(await challenge()).toEqual({ id: expect.any(String) });
  expect(sandbox.requests.map(({ kind }) => kind)).toContain('follow-up');
});

test('a counter-challenge is refused as gone if the other is withdrawn during beforeStart', async () => {
  const { rps, ann, ben, duel, seen, press } = await host({
    beforeStart: async () => void (await press(ann, seen(ann)[0], 'Withdraw')),
  });
  const challenge = (user) => duel(user, (one, opponent) => rps.challenge(one, { opponent }));
  await challenge(ann);
  expect(await challenge(ben)).toEqual({ refused: 'gone' });
});

/** The same callbacks in a world whose clock the test moves. */
async function worldWith(callbacks = {}, worldOptions = {}) {
  const [starts, ends, errors] = [[], [], []];
  const options = {
    beforeStart: (start) => void starts.push(start),
    onEnd: (end) => ends.push(end),
    ...callbacks,
  };
  const world = await startWorld({
    ...worldOptions,
    host: guardCallbacks(options, { error: (_, message) => errors.push(message) }),
  });
  return { ...world, starts, ends, errors };
}

async function annLeads({ ann, ben }) {
  const board = await startDuel(ann, ben);
  await winRound(board, ann, ben);
  return board;
}

test.each([
  ['points', true, ({ ann, ben }) => beat(ann, ben)],
  ['forfeit', true, (world) => annLeads(world).then(() => world.ben.run('forfeit'))],
  [
    'timeout',
    true,
    (world) =>
      annLeads(world)
        .then((board) => world.ann.press(board, 'Rock'))
        .then(() => world.wait(6 * MINUTE)),
  ],
  ['ban', true, (world) => annLeads(world).then(() => ban(world, world.ben))],
  [
    'erasure',
    true,
    (world) => annLeads(world).then(async () => world.ben.press(await world.ben.run('forget'), 'Confirm')),
  ],
  ['noResult', false, ({ ann, ben }) => startDuel(ann, ben).then(() => ben.run('forfeit'))],
  [
    'declined',
    false,
    async ({ ann, ben }) => ben.press(await ann.run('challenge', { opponent: ben.user }), 'Decline'),
  ],
  ['withdrawn', false, async ({ ann }) => ann.press(await ann.run('open'), 'Withdraw')],
  ['lapsed', false, ({ ann, wait }) => ann.run('open').then(() => wait(6 * MINUTE))],
  ['failed', false, ({ ann, channel }) => Object.assign(channel, { forcesPrivate: true }) && ann.run('open')],
])('onEnd hears once of the ending %s', async (ending, hasResult, play) => {
  const world = await worldWith();
  await play(world);
  await world.wait(DAY);
  const [winnerId, loserId] = hasResult ? [world.ann.id, world.ben.id] : [null, null];
  expect(world.ends).toMatchObject([{ ending, winnerId, loserId, data: null }]);
});

test.each([
  ['Accept', ({ ben }, board) => ben.press(board, 'Accept'), {}],
  ['a counter-challenge', ({ ann, ben }) => ben.run('challenge', { opponent: ann.user }), {}],
  ['a pressed move', ({ ben }, board) => ben.press(board, 'Rock'), { pace: 'slow' }],
  ['a typed move', ({ ben }) => ben.run('throw', { move: 'rock' }), { pace: 'slow' }],
])(
  'beforeStart can refuse %s, in words that stay text, and the challenge stays open',
  async (_, accept, terms) => {
    let reason = '**No** @everyone';
    const world = await worldWith({ beforeStart: () => reason });
    const board = await world.ann.run('challenge', { opponent: world.ben.user, ...terms });
    expect(await accept(world, board)).toMatchObject({
      private: true,
      text: '\\*\\*No\\*\\* @\u200beveryone',
    });
    expect(board.buttons).toContain('Decline');
    reason = undefined;
    await accept(world, board);
    expect(board.score).toBe('(0-0)');
  },
);

test('a match against the computer is asked about too, and one that a throw refuses has failed', async () => {
  const world = await worldWith({ beforeStart: vi.fn().mockRejectedValueOnce(new Error('down')) });
  const { ann, ends, errors } = world;
  expect(await ann.run('start', { points: 1 })).toMatchObject({
    private: true,
    text: expect.stringContaining('went wrong'),
  });
  await ann.press(await ann.run('start', { points: 1 }), 'Scissors');
  expect(errors).toEqual([expect.stringContaining('beforeStart failed')]);
  expect(ends).toMatchObject([
    { ending: 'failed', askedIds: [ann.id] },
    { ending: 'points', playerIds: [ann.id], winnerId: null, loserId: ann.id },
  ]);
});

test('askedIds holds whoever was asked about and not seated, but nobody who could not have played', async () => {
  const world = await worldWith({
    beforeStart: ({ playerIds }) => (playerIds.includes(world.cat.id) ? 'No.' : undefined),
  });
  const { ann, ben, cat, mod, ends } = world;
  await mod.run('open');
  const board = await ann.run('open', { points: 1 });
  for (const person of [mod, cat, ben]) await person.press(board, 'Accept');
  await winRound(board, ann, ben);
  expect(ends).toMatchObject([{ playerIds: [ann.id, ben.id], askedIds: [ann.id, cat.id, ben.id] }]);
  expect(await everythingStored(world)).not.toContain(cat.id);
});

test('a slow beforeStart fails no press, and onEnd waits for it', async () => {
  const { open, opened } = gate();
  const world = await worldWith({ beforeStart: () => opened });
  const { ann, ben, sandbox, ends } = world;
  const board = await ann.run('challenge', { opponent: ben.user });
  expect((await sandbox.press(ben.user, board.snapshot, 'Accept').answer).failure).toBeUndefined();
  world.skip(MINUTE);
  await sandbox.press(ann.user, board.snapshot, 'Withdraw').answer;
  await sandbox.command(ann.user, world.channel, 'rps rules').answer;
  expect(ends).toEqual([]);

  open();
  await world.wait(0);
  expect(ends).toMatchObject([{ ending: 'withdrawn', askedIds: [ann.id, ben.id] }]);
  expect(board.text).toContain('withdrew');
});

test('an onEnd that fails is logged and backs off, holds up no other, and outlives a restart and an erasure', async () => {
  const [calls, paid] = [[], []];
  let isBroken = true;
  const world = await worldWith({
    onEnd({ winnerId }) {
      calls.push(winnerId);
      if (isBroken && winnerId === world.ann.id) throw new Error('down');
      paid.push(winnerId);
    },
  });
  const { ann, ben, cat, wait, logs } = world;
  await beat(ann, ben);
  await beat(cat, ben);
  for (let minute = 0; minute < 10; minute++) await wait(MINUTE + SECOND);
  expect([paid, calls.length]).toEqual([[cat.id], 6]);
  expect(logs[0].msg).toContain('onEnd');

  await ann.press(await ann.run('forget'), 'Confirm');
  await restart(world);
  isBroken = false;
  await wait(HOUR);
  expect(paid).toEqual([cat.id, ann.id]);
  expect(await everythingStored(world)).not.toContain(ann.id);
});

const erase = ({ databaseUrl }, ...flags) =>
  runCli(['erase', '--yes', ...flags], { env: { DATABASE_URL: databaseUrl } });

test("a server's erasure tells onEnd of its unfinished matches, and then leaves nothing", async () => {
  const world = await worldWith();
  const { ann, ben, cat, ends, sandbox } = world;
  await beat(ann, ben);
  await annLeads(world);
  await cat.run('open');
  await cat.run('start', { points: 1 });

  expect((await erase(world, '--server', sandbox.guildId)).status).toBe(0);
  await world.wait(0);

  const erased = { ending: 'erasure', winnerId: null, loserId: null };
  expect(ends.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { ending: 'points' },
    { ...erased, askedIds: [ann.id, ben.id], score: [1, 0] },
    { ...erased, askedIds: [] },
    { ...erased, askedIds: [cat.id] },
  ]);
  expect(await everythingStored(world)).not.toContain(sandbox.guildId);
});

test('a challenge from before the host had callbacks is owed an onEnd once it is asked about', async () => {
  const [callbacks, ends] = [{}, []];
  const world = await startWorld({ host: callbacks });
  const { ann, ben } = world;
  const board = await ann.run('challenge', { opponent: ben.user });
  Object.assign(callbacks, guardCallbacks({ beforeStart() {}, onEnd: (end) => ends.push(end) }, console));
  await ben.press(board, 'Accept');

  await erase(world, '--user', ben.id);
  await world.wait(0);

  expect(ends).toMatchObject([{ ending: 'erasure', askedIds: [ann.id, ben.id] }]);
});

test.each([
  [
    'a duel',
    'lapsed',
    async ({ ann, ben, sandbox }) => sandbox.press(ben.user, (await ann.run('open')).snapshot, 'Accept'),
  ],
  [
    'a match against the computer',
    'failed',
    ({ ann, sandbox, channel }) => sandbox.command(ann.user, channel, 'rps start', { points: 1 }),
  ],
])(
  'if the bot dies in the beforeStart of %s, the next one calls onEnd with "%s"',
  async (_, ending, begin) => {
    const [asked, released] = [gate(), gate()];
    let isDead = false;
    const dying = await worldWith(
      { beforeStart: (start) => asked.open(start) ?? released.opened },
      {
        allowViolations: true,
        wrapBackend: (backend) => ({
          ...backend,
          commit: (batch) => (isDead ? Promise.reject(new Error('dead')) : backend.commit(batch)),
        }),
      },
    );
    await begin(dying);
    const { id, playerIds } = await asked.opened;
    // It can store nothing more, which is all that a kill would change.
    isDead = true;
    released.open();
    await dying.stopBot();

    const next = await worldWith({}, { databaseUrl: dying.databaseUrl });
    await next.wait(HOUR);

    expect([next.starts, dying.ends]).toEqual([[], []]);
    expect(next.ends).toMatchObject([{ id, ending, askedIds: playerIds }]);
  },
);

test('tournaments, groups and arenas call neither', async () => {
  const { ann, ben, cat, starts, ends, wait } = await worldWith();
  const lobby = await ann.run('tournament');
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  await ann.press(lobby, 'Start');
  await winRound(await ann.run('group'), ann, ben);
  await ann.run('arena');
  for (let stage = 0; stage < 3; stage++) await wait(HOUR);
  expect([starts, ends]).toEqual([[], []]);
});

test('an onEnd that hangs counts as failed after a minute', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { onEnd } = guardCallbacks({ onEnd: () => gate().opened }, console);
  const failed = expect(onEnd({ id: '1' })).rejects.toThrow('within a minute');
  await vi.advanceTimersByTimeAsync(MINUTE);
  await failed;
});
