import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test, vi } from 'vitest';
import { colourOfMove } from '../../../../src/discord/views/score-image/icons.js';
import { drawLayout } from '../../../../src/discord/views/score-image/layout.js';
import { drawScoreImage } from '../../../../src/discord/views/score-image/score-image.js';
import { INK } from '../../../../src/discord/views/score-image/style.js';
import { ALL_MOVES } from '../../../../src/rules/variants.js';

const THREE = { rock: 5, paper: 3, scissors: 2 };
const MILLIONS = { rock: 30e6, paper: 25e6, scissors: 20e6, lizard: 15e6, spock: 10e6 };
const CHART_TOP = 140;
const CHART_BOTTOM = 400;

/** Decodes an image, to be asked where a colour is. */
async function look(curve, moves) {
  const image = await loadImage(await drawScoreImage({ curve, moves }));
  const { width, height } = image;
  const pen = createCanvas(width, height).getContext('2d');
  pen.drawImage(image, 0, 0);
  const pixels = new DataView(pen.getImageData(0, 0, width, height).data.buffer);
  const at = (x, y) => pixels.getUint32(4 * (y * width + x));
  const find = (colour, top = 0, bottom = height) => {
    const wanted = Number.parseInt(`${colour.slice(1)}ff`, 16);
    const found = [];
    for (let x = 0; x < width; x++) {
      for (let y = top; y < bottom; y++) if (at(x, y) === wanted) found.push({ x, y });
    }
    return found;
  };
  return { width, height, at, find };
}

function figuresOn(curve, moves) {
  const canvas = createCanvas(1, 1);
  const fillText = vi.spyOn(canvas.getContext('2d'), 'fillText');
  drawLayout(canvas, { curve, moves });
  return fillText.mock.calls.map(([figure]) => figure).join(' ');
}

test.each([
  ['rising', [1500, 1662], 1],
  ['falling', Array.from({ length: 30 }, (_, step) => 1800 - 20 * step), -1],
  ['level', [1500, 1500, 1500], 0],
  ['level', [1500], 0],
])('a %s curve crosses the image in its own colour (%#)', async (trend, curve, slope) => {
  const image = await look(curve, THREE);
  const line = image.find(INK[trend], CHART_TOP, CHART_BOTTOM);
  const [start, end] = [line[0], line.at(-1)];

  expect(end.x - start.x).toBeGreaterThan(image.width * 0.75);
  expect((start.y - end.y) / (CHART_BOTTOM - CHART_TOP)).toBeCloseTo(slope * 0.65, 0.5);
});

test('an arrow in the colour of the curve leads from the first rating to the current one', async () => {
  const image = await look([1500, 1700, 1434], THREE);
  const [first, arrow, current] = [INK.quiet, INK.falling, INK.bright].map((ink) =>
    image.find(ink, 0, CHART_TOP),
  );

  expect(first.at(-1).x).toBeLessThan(arrow[0].x);
  expect(arrow.at(-1).x).toBeLessThan(current[0].x);
});

test('a peak is drawn where it happened', async () => {
  const image = await look([1500, 1700, 1520, 1510, 1505], THREE);
  const line = image.find(INK.rising, CHART_TOP, CHART_BOTTOM);
  const peak = line.reduce((highest, pixel) => (pixel.y < highest.y ? pixel : highest));

  expect((peak.x - line[0].x) / (line.at(-1).x - line[0].x)).toBeCloseTo(1 / 4, 1);
});

test.each(ALL_MOVES)('the ring of %s fills with its share', async (move) => {
  const other = move === 'spock' ? 'lizard' : 'spock';
  const ring = async (count) => {
    const image = await look([1500, 1662], { [move]: count, [other]: 10 - count });
    return image.find(colourOfMove(move)).length;
  };
  const [one, three, nine] = [await ring(1), await ring(3), await ring(9)];

  expect((nine - one) / (three - one)).toBeCloseTo(4, 0);
});

test('an unrated image is shorter, and has no chart', async () => {
  const [rated, unrated] = [await look([1500, 1662], THREE), await look([], THREE)];

  expect([rated.width, rated.height, unrated.width, unrated.height]).toEqual([960, 680, 960, 438]);
  expect([INK.rising, INK.falling, INK.level].flatMap((colour) => unrated.find(colour))).toEqual([]);
  expect(unrated.find(colourOfMove('rock')).length).toBeGreaterThan(1000);
});

test.each([[[]], [[-120, 12_000]]])(
  'the image is opaque and its margins are clear, with the curve %j',
  async (curve) => {
    const { width, height, at } = await look(curve, MILLIONS);
    const margins = new Set();
    let seeThrough = 0;
    for (let y = 32; y < height - 32; y++) {
      for (let x = 0; x < width; x++) {
        if ((at(x, y) & 0xff) !== 0xff) seeThrough++;
        if (x < 24 || x >= width - 24) margins.add(`#${at(x, y).toString(16).slice(0, 6)}`);
      }
    }

    expect(seeThrough).toBe(0);
    expect([...margins]).toEqual([INK.background, INK.panel]);
  },
);

test('the font is there: each last digit gives a different rating on the image', async () => {
  const inked = new Set();
  for (const rating of [1500, 1501, 1504]) {
    inked.add((await look([rating], THREE)).find(INK.bright, 0, CHART_TOP).length);
  }

  expect(inked.size).toBe(3);
});

test.each([
  [[1500, 1662], THREE, '1500 1662 1490 1580 1670 50% 30% 20%'],
  [[1500, 1338], { paper: 1, lizard: 0 }, '1500 1338 1330 1420 1510 0% 100% 0%'],
  [[1500, 1500], { spock: 1 }, '1500 1500 1480 1500 1520 0% 0% 0% 0% 100%'],
  [[1500], { rock: 1 }, '1500 1480 1500 1520 100% 0% 0%'],
  [[], { rock: 29, paper: 171 }, '15% 85% 0% ×29 ×171 ×0'],
  [[], {}, '0% 0% 0% ×0 ×0 ×0'],
])('%j and %j are written as %s', (curve, moves, figures) => {
  expect(figuresOn(curve, moves)).toBe(figures);
});
