import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { viewOf } from './demo.js';
import { ANN, BEN, CAT, openPhones } from './phones.js';
import { useBrowser } from './setup.js';

const visit = useBrowser();

test.each([
  ['en-US', 'classic'],
  ['de', 'rpsls'],
  ['ru', 'rpsls'],
])(
  "in %s an arena's private board keeps its %s buttons still from match to match",
  async (locale, variant) => {
    const { world, send, press, pages } = await openPhones(visit, locale);
    const look = async () =>
      Promise.all(
        (await pages()).map((page) =>
          viewOf(page, 0)
            .messages.last()
            .evaluate((message) => ({
              text: message.textContent,
              corners: [...message.querySelectorAll('.row > *')].map((button) => {
                const { x, y } = button.getBoundingClientRect();
                return { x, y };
              }),
            })),
        ),
      );

    await send(ANN, `/rps arena starts-in:0 variant:${variant}`);
    await world.wait(MINUTE);
    await press(ANN, 'join');
    const first = await look();
    let before = first;
    for (const step of [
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
    ]) {
      await step();
      const after = await look();
      for (const [phone, { text, corners }] of after.entries()) {
        expect(text).not.toBe(before[phone].text);
        expect(corners).toHaveLength(variant === 'classic' ? 4 : 6);
        // Scrolling is by whole pixels, and lines of text are not.
        const near = first[phone].corners.map(({ x, y }) => ({
          x,
          y: expect.toSatisfy((now) => Math.abs(now - y) < 1.01),
        }));
        expect.soft(corners, text).toEqual(near);
      }
      before = after;
    }
  },
);
