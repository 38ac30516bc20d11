import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { CLOCKS } from '../../src/referee/documents/indexes.js';
import { beat, gate, startDuel, startWorld } from '../support/world.js';

test('a challenge pings the opponent alone, and is to three points', async () => {
  const { ann, ben } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user });
  expect(board.pinged).toEqual([ben.id]);
  expect(board.text).toContain('First to 3 points');
  expect(board.buttons).toEqual(['Accept', 'Decline', 'Withdraw']);
});

test('yourself and other bots are refused with nothing stored, and this bot plays', async () => {
  const { ann, sandbox, store } = await startWorld();
  const otherBot = sandbox.addUser({ name: 'Other', bot: true });
  for (const opponent of [ann.user, otherBot]) {
    expect(await ann.run('challenge', { opponent })).toMatchObject({ private: true, buttons: [] });
  }
  expect(await store.count(CLOCKS)).toBe(0);
  expect((await ann.run('challenge', { opponent: sandbox.bot })).text).toContain('The computer has already');
});

test('only the right person can answer or withdraw', async () => {
  const { ann, ben, cat } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user });
  const before = board.snapshot;
  for (const [who, label] of [
    [cat, 'Accept'],
    [cat, 'Decline'],
    [cat, 'Withdraw'],
    [ann, 'Accept'],
    [ben, 'Withdraw'],
  ]) {
    expect((await who.press(board, label)).private).toBe(true);
  }
  expect(board.snapshot).toBe(before);

  await ben.press(board, 'Decline');
  expect(board).toMatchObject({ buttons: [], text: expect.stringContaining('declined') });
  expect((await ann.run('open')).private).toBe(false);
});

test('of two who accept an open challenge at once, one plays and the other stays free', async () => {
  const { ann, ben, cat } = await startWorld();
  const board = await ann.run('open');
  expect(board.pinged).toEqual([]);
  expect((await ann.press(board, 'Accept')).text).toContain('your own challenge');

  const [bens, cats] = await Promise.all([ben.press(board, 'Accept'), cat.press(board, 'Accept')]);
  expect([bens.private, cats.private]).toEqual([false, true]);
  expect(board.text).toContain(`${ann.mention} vs ${ben.mention}`);
  expect((await cat.run('open')).private).toBe(false);
});

test('being challenged ties nobody up, and pings once in ten minutes', async () => {
  const { ben, cat, wait, sandbox, latest } = await startWorld();
  for (let time = 0; time < 5; time++) {
    await cat.run('challenge', { opponent: ben.user });
    await cat.press(latest(), 'Withdraw');
  }
  await cat.run('challenge', { opponent: ben.user }, sandbox.addPlace());
  await cat.run('challenge', { opponent: ben.user });
  const last = latest();
  expect((await ben.run('start', { points: 3 })).private).toBe(false);
  expect((await ben.press(await ben.run('open'), 'Withdraw')).text).toContain('withdrew');
  expect(ben.pings()).toHaveLength(1);

  await wait(5 * MINUTE);
  expect(last.text).toContain('lapsed');
  expect(await ben.record()).toBe('0 wins, 0 losses');
  await wait(10 * MINUTE);
  expect((await cat.run('challenge', { opponent: ben.user })).pinged).toEqual([ben.id]);
});

test('someone who accepted is pinged again', async () => {
  const { ann, ben } = await startWorld();
  await beat(ann, ben);
  expect((await ann.run('challenge', { opponent: ben.user })).pinged).toEqual([ben.id]);
});

test('a player has one duel and one solo match a channel, and can resume or forfeit from the refusal', async () => {
  const { ann, ben, cat } = await startWorld();
  const solo = await ann.run('start', { points: 3 });
  const duel = await startDuel(ann, ben);
  const catsChallenge = await cat.run('open');
  expect(await ben.press(catsChallenge, 'Accept')).toMatchObject({
    private: true,
    buttons: ['Resume', 'Forfeit'],
  });

  await ann.press(await ann.run('start', { points: 1 }), 'Forfeit');
  expect(solo.buttons).toEqual(['Rematch']);
  const resumed = await ann.press(await ann.run('open'), 'Resume');
  expect(resumed).toMatchObject({ private: false, buttons: ['Rock', 'Paper', 'Scissors'] });
  expect(duel.text).toContain(resumed.id);
});

test('a player has at most ten live matches in a server', async () => {
  const { ann, sandbox } = await startWorld();
  for (let match = 0; match < 10; match++) await ann.run('start', { points: 1 }, sandbox.addPlace());
  const refusal = await ann.run('open');
  expect(refusal.text).toContain('limit of 10');
  const elsewhere = sandbox.addPlace({ guildId: sandbox.addServer() });
  expect((await ann.run('open', {}, elsewhere)).private).toBe(false);

  await ann.press(refusal, 'Forfeit');
  expect((await ann.run('open')).private).toBe(false);
});

test('a game in the way that has yet to begin is withdrawn or left, not forfeited', async () => {
  const { ann, ben, sandbox } = await startWorld();
  const challenge = await ann.run('challenge', { opponent: ben.user });
  const busy = await ann.run('open');
  expect(busy.buttons).toEqual(['Resume', 'Withdraw']);

  await ann.run('tournament', {}, sandbox.addPlace());
  for (let match = 0; match < 8; match++) await ann.run('start', { points: 1 }, sandbox.addPlace());
  const full = await ann.run('open', {}, sandbox.addPlace());
  expect(full.buttons).toEqual(['Withdraw', 'Leave', ...Array(8).fill('Forfeit')]);

  await ann.press(busy, 'Withdraw');
  expect(challenge.text).toContain('withdrew');
});

test('a challenge that nobody else could see is refused with the reason', async () => {
  const { ann, ben, sandbox } = await startWorld();
  const muted = sandbox.addPlace({ userInstalled: true, mayPost: false });
  expect((await ann.run('challenge', { opponent: ben.user }, muted)).text).toContain('Use External Apps');
  expect((await ann.run('tournament', {}, muted)).text).toContain('Use External Apps');
  expect((await ann.run('open', {}, sandbox.addPlace({ kind: 'bot-dm' }))).text).toContain('Nobody else');

  const solo = await ann.run('start', { points: 1 }, muted);
  const before = sandbox.requests.length;
  await ann.press(solo, 'Paper');
  expect(solo.text).toContain('You won!');
  expect(sandbox.requests).toHaveLength(before + 1);
});

test.each(['challenge', 'open'])('challenging someone back accepts their /rps %s', async (name) => {
  const { ann, ben, latest } = await startWorld();
  const board = await ann.run(name, { points: 1, ...(name === 'challenge' && { opponent: ben.user }) });

  const copy = await ben.run('challenge', { opponent: ann.user });

  expect(latest()).toMatchObject({ id: board.id, buttons: ['Rock', 'Paper', 'Scissors'] });
  await ben.press(copy, 'Paper');
  await ann.press(board, 'Rock');
  expect(await ben.record()).toBe('1 win, 0 losses');
});

test('challenging someone back on other terms offers their challenge instead', async () => {
  const { ann, ben } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user, points: 9 });

  const offer = await ben.run('challenge', { opponent: ann.user, points: 1 });
  expect(offer).toMatchObject({
    private: true,
    text: expect.stringMatching(/9 points[\s\S]*challenged you first/),
  });
  expect(board.buttons).toContain('Accept');

  await ben.press(offer, 'Accept');
  expect([board.buttons[0], offer.buttons[0]]).toEqual(['Rock', 'Rock']);
});

test('two who challenge each other at once get one duel', async () => {
  const bothHaveRead = gate();
  let waiting = -Infinity;
  const wrapBackend = (backend) => ({
    ...backend,
    async commit(commit) {
      if (++waiting === 2) bothHaveRead.open();
      if (waiting > 0) await bothHaveRead.opened;
      return backend.commit(commit);
    },
  });
  const { ann, ben, sandbox, channel, view } = await startWorld({ wrapBackend });
  waiting = 0;

  await Promise.all([
    ann.run('challenge', { opponent: ben.user }),
    ben.run('challenge', { opponent: ann.user }),
  ]);

  expect(sandbox.messages(sandbox.bot, channel).map((post) => view(post).buttons[0])).toEqual(['Rock']);
});

test('a challenge to someone who is not in the server or the chat is refused privately', async () => {
  const { ann, ben, cat, addPerson, sandbox, store, latest } = await startWorld();
  const stranger = addPerson('Stranger', { member: false });
  const chats = (['dm', 'group-dm'] as const).map((kind) =>
    sandbox.addPlace({ kind, recipients: [ann.user, stranger.user] }),
  );

  for (const [absent, place] of [[stranger], [ben, chats[0]], [cat, chats[1]]]) {
    expect(await ann.run('challenge', { opponent: absent.user }, place)).toMatchObject({
      private: true,
      text: expect.stringContaining('not here'),
    });
  }
  expect(await store.count(CLOCKS)).toBe(0);
  for (const chat of chats) {
    await ann.run('challenge', { opponent: stranger.user }, chat);
    expect(latest(chat).buttons).toContain('Accept');
  }
});

test('under a ten-second turn a challenge stands for a minute, as the setting says, and a move does not', async () => {
  const { ann, ben, cat, mod, wait } = await startWorld();
  expect((await mod.admin('settings', { 'turn-seconds': 10 })).text).toContain('at least a minute');
  const answered = await ann.run('challenge', { opponent: ben.user });
  const unanswered = await cat.run('open');

  await wait(50 * SECOND);
  await ben.press(answered, 'Accept');
  expect([answered.buttons[0], unanswered.buttons[0]]).toEqual(['Rock', 'Accept']);

  await wait(10 * SECOND);
  expect(answered.text).toContain('Time ran out');
  expect(unanswered.text).toContain('lapsed');
});

test('a challenge to this bot says that it has left out a stake or a pace', async () => {
  const { ann, sandbox } = await startWorld();
  expect((await ann.run('challenge', { opponent: sandbox.bot, stake: 'sings' })).text).toContain(
    'no stake and no pace',
  );
});
