import { test } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { ANN, BEN, CAT, openPhones } from './phones.js';
import { useBrowser } from './setup.js';

const visit = useBrowser();

test.each([
  ['en-US', 'classic', 3],
  ['de', 'rpsls', 5],
  ['ru', 'rpsls', 5],
])(
  "in %s an arena's private board keeps its %s buttons still from match to match",
  async (locale, variant, moves) => {
    const { world, send, press, expectSteadyButtons } = await openPhones(visit, locale);

    await send(ANN, `/rps arena starts-in:0 variant:${variant}`);
    await world.wait(MINUTE);
    await press(ANN, 'join');
    const steps = [
      () => press(CAT, 'join').then(() => world.wait(2 * SECOND)),
      () => press(ANN, 'paper'),
      () => press(CAT, 'rock'),
      () => press(CAT, 'rock').then(() => press(ANN, 'paper')),
      () => press(ANN, 'on'),
      () => press(ANN, 'off'),
      () =>
        press(CAT, 'on')
          .then(() => press(BEN, 'join'))
          .then(() => world.wait(2 * SECOND)),
      () => world.wait(21 * SECOND),
    ];
    await expectSteadyButtons('private arena', moves, steps);
  },
);
