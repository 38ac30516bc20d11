import { expect, test, vi } from 'vitest';
import { commands } from '../../../commands/index.js';
import { MINUTE } from '../../../src/base/time.js';
import { StoreError } from '../../../src/store/errors.js';
import { gate, startWorld } from '../../support/world.js';
import { PATIENCE } from '../gateway/setup.js';

/** A world whose next matching store call can be replaced. */
async function withStoreFaults(options = {}) {
  const next = {};
  const once = (backend, name) => (argument) => {
    const fault = next[name];
    if (!fault?.when(argument)) return backend[name](argument);
    next[name] = undefined;
    return fault.instead(() => backend[name](argument));
  };
  const wrapBackend = (backend) => ({
    ...backend,
    read: once(backend, 'read'),
    commit: once(backend, 'commit'),
  });
  const strike = (name, instead, when = (_) => true) => {
    next[name] = { instead, when };
  };
  return { ...(await startWorld({ wrapBackend, ...options })), strike };
}

const locked = () => Promise.reject(new StoreError('database is locked'));

test('a failed read is never taken for an empty record, nor a failed write shown as a win', async () => {
  const { ann, strike, logs } = await withStoreFaults();
  await ann.press(await ann.run('start', { points: 1 }), 'Paper');
  const board = await ann.run('start', { points: 1 });

  strike('read', locked, (keys) => keys.some((key) => key.includes('player')));
  expect(await ann.press(board, 'Paper')).toMatchObject({
    private: true,
    text: expect.stringContaining('nothing was changed'),
  });
  strike('commit', locked);
  expect((await ann.press(board, 'Paper')).text).toContain('nothing was changed');
  expect(board.score).toBe('(0-0)');
  expect(logs).toHaveLength(2);

  await ann.press(board, 'Paper');
  expect(await ann.record()).toBe('2 wins, 0 losses');
});

test('a commit whose answer is lost may have counted, and pressing again counts once', async () => {
  const { ann, strike } = await withStoreFaults();
  const board = await ann.run('start', { points: 2 });
  strike('commit', (commit) =>
    commit().then(() => Promise.reject(new StoreError('timed out', { mayHaveCommitted: true }))),
  );
  expect((await ann.press(board, 'Paper')).text).toContain('may have counted');
  await ann.press(board, 'Paper');
  expect(board.text).toContain('The computer chose rock, so you win! (1-0)');
});

test('a slow press is deferred in time, and then drawn', async () => {
  const { ann, strike, sandbox, answerTo } = await withStoreFaults();
  const board = await ann.run('start', { points: 1 });
  const { open, opened } = gate();
  strike('commit', (commit) => opened.then(commit));
  const press = sandbox.press(ann.user, board.snapshot, 'Paper');
  expect((await press.answer).type).toBe(6);
  open();
  await answerTo(press);
  expect(board.text).toContain('You won!');
});

test('a slow challenge is never deferred: it says so privately, and still pings when it lands', async () => {
  const { ann, ben, strike, sandbox, channel, answerTo, latest } = await withStoreFaults();
  const { open, opened } = gate();
  strike('commit', (commit) => opened.then(commit));
  const command = sandbox.command(ann.user, channel, 'rps challenge', { opponent: ben.user });
  expect(await command.answer).toMatchObject({ type: 4, message: { private: true } });
  open();
  await answerTo(command);

  const board = latest();
  expect(board.pinged).toEqual([ben.id]);
  await ann.run('forfeit');
  expect(board.text).toContain('withdrew');
});

test('when the showing fails the result stands, the player is told, and the board is mended', async () => {
  const { ann, sandbox, logs } = await startWorld();
  const board = await ann.run('start', { points: 1 });
  sandbox.fault({ on: 'callback', status: 500, times: 4 });
  expect((await ann.press(board, 'Paper')).text).toContain('may have counted');
  expect(logs).toHaveLength(1);
  expect(board.text).toContain('You won!');
  expect(await ann.record()).toBe('1 win, 0 losses');
});

test('a failed edit of the public board is logged, and changes no result', async () => {
  const { ann, sandbox, logs } = await startWorld();
  await ann.run('start', { points: 1 });
  sandbox.fault({ on: 'edit', status: 403, code: 50013, times: Infinity });
  expect((await ann.run('throw', { move: 'paper' })).text).toContain('You won!');
  expect(await ann.record()).toBe('1 win, 0 losses');
  expect(logs).toMatchObject([{ level: 40 }]);
});

test('an answer that lands but whose reply is lost is no fault', async () => {
  const { ann, sandbox, logs } = await startWorld({ allowViolations: true });
  const old = await ann.run('start', { points: 1 });
  sandbox.fault({ on: 'callback', when: 'after', reset: true });
  const board = await ann.run('board');
  expect(old.text).toContain(board.id);
  expect(logs).toEqual([]);
});

test('an event that is delivered again changes nothing, and posts nothing', async () => {
  const { ann, ben, sandbox, channel, answerTo, idle } = await startWorld({ allowViolations: true });
  const sent = [];
  for (const [name, options] of [
    ['start', { points: 3 }],
    ['throw', { move: 'paper' }],
    ['challenge', { opponent: ben.user }],
  ]) {
    sent.push(sandbox.command(ann.user, channel, `rps ${name}`, options));
    await answerTo(sent.at(-1));
  }
  await answerTo(sandbox.press(ann.user, sent[2].original(), 'Withdraw'));
  const count = sandbox.messages(ann.user, channel).length;
  for (const interaction of sent) interaction.deliver();
  await vi.waitFor(() => expect(sandbox.violations).toHaveLength(3), PATIENCE);
  await idle();
  expect(sandbox.messages(ann.user, channel)).toHaveLength(count);
  expect((await ann.run('board')).text).toContain('Round 2');
});

test('a button that is not exactly one of ours is left for whoever made it', async () => {
  const { ann, sandbox, idle } = await startWorld();
  const board = await ann.run('start', { points: 1 });
  const foreign = ['2:move:1:1:rock', '1:move:up', '1:page:2', '1:dismissed', 'ban'].map((custom_id) =>
    sandbox.press(
      ann.user,
      { ...board.snapshot, components: [{ type: 1, components: [{ type: 2, custom_id }] }] },
      custom_id,
    ),
  );
  await ann.press(board, 'Paper');
  await idle();
  expect(board.score).toBe('(1-0)');
  expect(sandbox.requests.filter(({ path }) => foreign.some(({ token }) => path.includes(token)))).toEqual(
    [],
  );
});

test('the excess over the rate limit is refused privately, and nobody else is', async () => {
  const { ann, ben, skip } = await startWorld({ rateLimit: 3 });
  for (let time = 0; time < 3; time++) expect((await ann.run('score')).private).toBe(false);
  expect(await ann.run('score')).toMatchObject({ private: true, text: expect.stringContaining('too fast') });
  expect((await ben.run('score')).private).toBe(false);
  skip(MINUTE);
  expect((await ann.run('score')).private).toBe(false);
});

test('every registered subcommand answers, with no intent', async () => {
  const { mod, ben, sandbox, channel, answerTo, logs } = await startWorld();
  const requiredOptions = {
    start: { points: 1 },
    challenge: { opponent: ben.user },
    throw: { move: 'rock' },
    ban: { player: ben.user },
    unban: { player: ben.user },
  };
  const offered = sandbox.offeredCommands(mod.user, channel).map(({ name }) => name);
  expect(offered).toHaveLength(commands.flatMap(({ subcommands }) => subcommands).length);
  for (const name of offered) {
    const reply = await answerTo(
      sandbox.command(mod.user, channel, name, requiredOptions[name.split(' ')[1]]),
    );
    expect(reply.text).not.toMatch(/does not know|went wrong|\{\{/);
  }
  expect(sandbox.identifies).toMatchObject([{ intents: 0 }]);
  expect(logs).toEqual([]);
});

test('a challenge that is delivered again, too late to wait for the other copy, is not posted twice', async () => {
  const { ann, ben, sandbox, channel, answerTo, idle, skip } = await startWorld({ allowViolations: true });
  const challenge = sandbox.command(ann.user, channel, 'rps challenge', { opponent: ben.user });
  await answerTo(challenge);
  skip(2000);
  challenge.deliver();
  await vi.waitUntil(() => sandbox.violations.length > 0, PATIENCE);
  await idle();
  expect(sandbox.messages(ann.user, channel)).toHaveLength(1);
  expect(ben.pings()).toHaveLength(1);
});
