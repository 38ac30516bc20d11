import { type Box, faded, fillBox, fillDisc, INK, type Pen, stroke, widthOf, write } from './style.js';

const RATING_SIZE = 108;
const FIRST_RATING_SIZE = 60;
const ARROW_LENGTH = 72;
const ARROW_HEAD = 20;
const GAP = 28;
const SCALE_SIZE = 32;
/** The fewest rating points the chart spans, so that a wobble does not look like a collapse. */
const MIN_SPAN = 40;
const SCALE_STEP = 10;

/** The rating where the curve starts, an arrow, and the current rating. It needs no words in any language. */
export function drawRating(pen: Pen, curve: readonly number[], left: number, y: number): void {
  let x = left;
  if (curve.length > 1) {
    const first = formatRating(curve[0] ?? 0);
    write(pen, first, x, y, { size: FIRST_RATING_SIZE, colour: INK.quiet });
    x += widthOf(pen, first, FIRST_RATING_SIZE) + GAP;
    drawArrow(pen, x, y, colourOf(curve));
    x += ARROW_LENGTH + GAP;
  }
  write(pen, formatRating(curve.at(-1) ?? 0), x, y, { size: RATING_SIZE, colour: INK.bright });
}

function drawArrow(pen: Pen, left: number, y: number, colour: string): void {
  const tip = left + ARROW_LENGTH;
  pen.beginPath();
  pen.moveTo(left, y);
  pen.lineTo(tip, y);
  pen.moveTo(tip - ARROW_HEAD, y - ARROW_HEAD);
  pen.lineTo(tip, y);
  pen.lineTo(tip - ARROW_HEAD, y + ARROW_HEAD);
  stroke(pen, 9, colour);
}

export function drawCurve(pen: Pen, curve: readonly number[], box: Box): void {
  const { low, high } = scaleOf(curve);
  const marks = [low, (low + high) / 2, high];
  const width =
    box.width - Math.max(...marks.map((mark) => widthOf(pen, formatRating(mark), SCALE_SIZE))) - 42;
  const yOf = (rating: number): number => box.top + (box.height * (high - rating)) / (high - low);

  for (const mark of marks) {
    const y = yOf(mark);
    fillBox(pen, { left: box.left, top: y - 1, width, height: 2 }, 0, INK.line);
    write(pen, formatRating(mark), box.left + box.width, y, {
      size: SCALE_SIZE,
      colour: INK.quiet,
      align: 'right',
    });
  }

  const ratings = curve.length > 1 ? curve : [...curve, ...curve];
  const points = ratings.map((rating, step) => ({
    x: box.left + (width * step) / (ratings.length - 1),
    y: yOf(rating),
  }));
  drawLine(pen, points, { ...box, width }, colourOf(curve));
}

function drawLine(pen: Pen, points: readonly { x: number; y: number }[], box: Box, colour: string): void {
  const floor = box.top + box.height;
  const trace = (): void => {
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
  };

  const glow = pen.createLinearGradient(0, box.top, 0, floor);
  glow.addColorStop(0, faded(colour, 0.36));
  glow.addColorStop(1, faded(colour, 0.03));
  trace();
  pen.lineTo(box.left + box.width, floor);
  pen.lineTo(box.left, floor);
  pen.fillStyle = glow;
  pen.fill();

  trace();
  stroke(pen, 7, colour);

  const now = points.at(-1);
  if (!now) return;
  fillDisc(pen, now.x, now.y, 22, faded(colour, 0.25));
  fillDisc(pen, now.x, now.y, 13, colour);
  fillDisc(pen, now.x, now.y, 7, INK.bright);
}

/** Round figures that enclose the curve and have a round figure midway. */
function scaleOf(curve: readonly number[]): { low: number; high: number } {
  const [min, max] = [Math.min(...curve), Math.max(...curve)];
  const middle = Math.round((min + max) / 2 / SCALE_STEP) * SCALE_STEP;
  const reach = Math.ceil(Math.max(max - middle, middle - min, MIN_SPAN / 2) / SCALE_STEP) * SCALE_STEP;
  return { low: middle - reach, high: middle + reach };
}

function colourOf(curve: readonly number[]): string {
  const change = (curve.at(-1) ?? 0) - (curve[0] ?? 0);
  if (change === 0) return INK.level;
  return change > 0 ? INK.rising : INK.falling;
}

/** A rating below zero gets a true minus sign, since a hyphen is too short to notice. */
function formatRating(value: number): string {
  return String(value).replace('-', '−');
}
