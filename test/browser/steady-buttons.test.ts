import { test } from 'vitest';
import { ANN, BEN, CAT, DAN, openPhones, type Step } from './phones.js';
import { useBrowser } from './setup.js';

const visit = useBrowser();

// German and Russian are wordy, so their lines and their rows of five buttons wrap.
const BOARDS = [
  ['en-US', 'classic', 3],
  ['de', 'rpsls', 5],
  ['ru', 'rpsls', 5],
] as const;

test.each(BOARDS)(
  'in %s the move buttons of every %s board stay under the thumb',
  async (locale, variant, moves) => {
    const { send, press, expectSteadyButtons } = await openPhones(visit, locale);
    const expectSteady = (board: string, steps: Step[]) => expectSteadyButtons(board, moves, steps);
    const plays = (...turns: [number, string][]) =>
      turns.map(
        ([player, move]) =>
          () =>
            press(player, move),
      );
    const tooLate = () => press(ANN, 'rock', { isStale: true });

    await send(ANN, `/rps start 9 variant:${variant}`);
    const soloRounds = plays([ANN, 'paper'], [ANN, 'paper'], [ANN, 'paper']);
    await expectSteady('public solo', soloRounds);
    await send(ANN, '/rps throw rock');
    await expectSteady('private solo', [tooLate, ...soloRounds]);
    await press(ANN, 'verify');
    await expectSteady('solo with seals', soloRounds);

    await send(ANN, `/rps open points:9 variant:${variant}`);
    await press(CAT, 'accept');
    const duelRounds = plays([CAT, 'scissors'], [ANN, 'scissors'], [ANN, 'rock'], [CAT, 'paper']);
    await expectSteady('public duel', duelRounds);
    await send(ANN, '/rps throw scissors');
    await expectSteady('private duel', [...plays([CAT, 'rock']), tooLate, ...duelRounds]);
    await send(ANN, '/rps forfeit');

    await send(ANN, `/rps tournament points:2 variant:${variant}`);
    for (const player of [BEN, CAT, DAN]) await press(player, 'join');
    await press(ANN, 'start');
    // By rating, Ann is the last seed and meets Catherine.
    const tie = plays([ANN, 'rock'], [CAT, 'rock']);
    await expectSteady('public bracket', [...tie, ...plays([ANN, 'paper'], [CAT, 'rock'])]);
    await send(ANN, '/rps throw rock');
    await expectSteady('private bracket', [
      ...plays([CAT, 'rock']),
      tooLate,
      ...plays([BEN, 'rock'], [ANN, 'paper'], [CAT, 'rock']),
    ]);
  },
);

test.each(BOARDS)('in %s each new round of a %s group is under the thumb', async (locale, variant, moves) => {
  const { send, press, expectSteadyButtons } = await openPhones(visit, locale);
  async function round(...throws: string[]) {
    for (const [player, move] of throws.entries()) await press(player, move);
  }

  await send(ANN, `/rps group find:loser variant:${variant}`);
  await round('rock', 'rock', 'rock', 'rock');
  await press(ANN, 'reveal');
  await expectSteadyButtons('group', moves, [
    () => round('rock', 'rock', 'rock', 'paper'),
    () => round('rock', 'paper', 'scissors'),
    () => round('rock', 'rock', 'paper'),
  ]);
});
