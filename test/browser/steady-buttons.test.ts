import { expect, test } from 'vitest';
import { viewOf } from './demo.js';
import { ANN, BEN, CAT, DAN, openPhones } from './phones.js';
import { useBrowser } from './setup.js';

const visit = useBrowser();

// German and Russian are wordy, so their lines and their rows of five buttons wrap.
test.each([
  ['en-US', 'classic', 3],
  ['de', 'rpsls', 5],
  ['ru', 'rpsls', 5],
])('in %s the move buttons of every %s board stay under the thumb', async (locale, variant, moves) => {
  const { send, press, pages } = await openPhones(visit, locale);

  /** Where the buttons at the foot of the newest message are on each phone's screen, and what it says. */
  const look = async () =>
    Promise.all(
      (await pages()).map((page) =>
        viewOf(page, 0)
          .messages.last()
          .evaluate((message) => ({
            text: message.textContent,
            boxes: [...[...message.querySelectorAll('.row')].at(-1).children].map((button) => {
              const { x, y, width, height } = button.getBoundingClientRect();
              return { x, y, width, height };
            }),
          })),
      ),
    );

  async function expectSteady(board: string, steps: (() => Promise<void>)[]) {
    let before = await look();
    const first = before;
    for (const step of steps) {
      await step();
      const after = await look();
      for (const [phone, { text, boxes }] of after.entries()) {
        expect(text, board).not.toBe(before[phone].text);
        expect(boxes, board).toHaveLength(moves);
        // Scrolling is by whole pixels, and lines of text are not.
        const near = first[phone].boxes.map((box) => ({
          ...box,
          y: expect.toSatisfy((y) => Math.abs(y - box.y) < 1.01),
        }));
        expect.soft(boxes, `${board}: ${text}`).toEqual(near);
      }
      before = after;
    }
  }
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
});
