import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buttonsOf } from '../../src/sandbox/message.js';
import { translator } from '../../src/text/translate.js';
import { discordForCli } from '../support/cli-bot.js';
import { launch, ROOT, scratchFolder } from '../support/process.js';

const t = translator('en-US');

async function startExample() {
  const { sandbox, env } = await discordForCli();
  const cwd = scratchFolder();
  writeFileSync(join(cwd, '.env'), `DISCORD_TOKEN=${env.DISCORD_TOKEN}`);
  const options = { cwd, env: { DISCORD_API_URL: env.DISCORD_API_URL } };
  await launch(process.execPath, [join(ROOT, 'examples/minimal-bot.js')], options).printed(/Ready/);
  const place = sandbox.addPlace();
  const [ann, ben, cat] = ['Ann', 'Ben', 'Cat'].map((name) => sandbox.addUser({ name }));
  const run = async (user, name, values?) =>
    (await sandbox.command(user, place, `rps ${name}`, values).answer).message;
  const press = async (user, board, label) => (await sandbox.press(user, board, label).answer).message;
  return { sandbox, ann, ben, cat, run, press };
}

/** The example says the first sentence of the real bot's refusal. */
function expectRefusal(message, key, values = {}) {
  expect(message.private).toBe(true);
  expect(message.content).toBe(t(`refusals.${key}`, values).split(/(?<=\.) /)[0]);
}

test('a match against the computer is played to its end, and counted', async () => {
  const { sandbox, ann, run, press } = await startExample();
  const outcomes = { rock: 'tie', paper: 'loss', scissors: 'win' };
  const score = { win: 0, loss: 0, tie: 0 };
  let board = await run(ann, 'start', { points: 3 });

  while (score.win < 3 && score.loss < 3) {
    board = await press(ann, board, 'Rock');
    const [, move] = /chose (\w+)/.exec(board.content);
    score[outcomes[move]] += 1;
    const values = { move, score: `(${score.win}-${score.loss})` };
    expect(board.content).toContain(t(`solo.round.${outcomes[move]}`, values));
  }

  const won = score.win === 3;
  expect(board.content).toContain(t(won ? 'solo.won' : 'solo.lost'));
  expect(buttonsOf(board)).toEqual([]);
  expect((await run(ann, 'score')).content).toBe(won ? '1 win, 0 losses' : '0 wins, 1 loss');
  expect(sandbox.violations).toEqual([]);
});

test('a duel hides moves, and counts each press once however they arrive', async () => {
  const { sandbox, ann, ben, run, press } = await startExample();
  const challenge = await run(ann, 'challenge', { opponent: ben, points: 2 });
  const current = () => sandbox.message(challenge.id);
  expect(challenge.pinged).toContain(ben.id);
  const [first] = await Promise.all([press(ben, challenge, 'Accept'), press(ben, challenge, 'Accept')]);

  const waiting = await press(ann, first, 'Rock');
  expect(waiting.content).toMatch(new RegExp(`Waiting for <@${ben.id}>$`));
  expect(waiting.content).not.toMatch(/rock/i);
  expect(waiting.components).toEqual(first.components);
  expectRefusal(await press(ann, first, 'Paper'), 'alreadyMoved', { move: 'rock' });

  await Promise.all([press(ben, first, 'Scissors'), press(ben, first, 'Scissors')]);
  await press(ben, challenge, 'Accept');
  const second = current();
  expect(second.content).toContain(`(1-0)\nWaiting for <@${ann.id}> and <@${ben.id}>`);

  await Promise.all([ann, ben, ann, ben].map((user) => press(user, second, user === ann ? 'Paper' : 'Rock')));
  expect(current().content).toContain(`(2-0)\n${t('duel.won', { player: `<@${ann.id}>` })}`);
  expect((await run(ann, 'score')).content).toBe('1 win, 0 losses');
  expect((await run(ben, 'score')).content).toBe('0 wins, 1 loss');
  expect(sandbox.violations).toEqual([]);
});

test('whoever may not play is told so in private', async () => {
  const { sandbox, ann, ben, cat, run, press } = await startExample();
  expectRefusal(await run(ann, 'challenge', { opponent: ann, points: 1 }), 'self');
  expectRefusal(await run(ann, 'challenge', { opponent: sandbox.bot, points: 1 }), 'bot');

  const challenge = await run(ann, 'challenge', { opponent: ben, points: 1 });
  expectRefusal(await press(ann, challenge, 'Accept'), 'ownChallenge');
  expectRefusal(await press(cat, challenge, 'Accept'), 'onlooker');
  const board = await press(ben, challenge, 'Accept');
  expectRefusal(await press(cat, board, 'Rock'), 'onlooker');

  const [row] = board.components;
  const forgotten = {
    ...board,
    components: [{ ...row, components: [{ ...row.components[0], custom_id: '1:0:rock' }] }],
  };
  expectRefusal(await press(ann, forgotten, 'Rock'), 'gone');
});
