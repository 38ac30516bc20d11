import type { MoveCounts } from '../../../rules/duel.js';
import { percentShares } from '../../../rules/record.js';
import { ALL_MOVES, type Move, movesOf, VARIANT_NAMES } from '../../../rules/variants.js';
import { type Theme, themedName } from '../../../text/theme.js';
import { colourOfMove, drawIcon, drawName } from './icons.js';
import { type Box, faded, fillDisc, INK, type Pen, stroke, widthOf, write } from './style.js';

const TOP_OF_RING = -Math.PI / 2;
const SIDE_MARGIN = 24;
const COUNT_SIZE = 38;

interface Column {
  readonly move: Move;
  readonly count: number;
  readonly share: number;
  /** The middle of the column. */
  readonly x: number;
}

/** A row of icons, each in a ring that is filled by that move's share. */
export function drawShares(pen: Pen, counts: MoveCounts, theme: Theme, box: Box): void {
  const { columns, width } = layOut(counts, box);
  const radius = Math.min(width * 0.385, box.height * 0.27);
  const size = Math.round(radius * 0.6);
  const percents = percentShares(counts);
  const drop = radius + size;
  const y = box.top + (box.height + radius - drop - size * 0.3) / 2;

  for (const { move, share, x } of columns) {
    const name = themedName(theme, move);
    if (name) drawName(pen, name, x, y, radius * 1.6);
    else drawIcon(pen, move, x, y, radius * 1.36);
    // Over the icon, so that the one disc either tints it or dims a move never played.
    fillDisc(pen, x, y, radius, share > 0 ? faded(colourOfMove(move), 0.08) : faded(INK.background, 0.6));
    drawRing(pen, x, y, radius, 1, INK.line);
    if (share > 0) drawRing(pen, x, y, radius, share, colourOfMove(move));
    write(pen, `${percents[move] ?? 0}%`, x, y + drop, {
      size,
      colour: share > 0 ? INK.bright : INK.quiet,
      align: 'center',
    });
  }
}

/** How often each move was played, in the columns of `drawShares`. Digits are not grouped, as languages differ on how. */
export function drawCounts(pen: Pen, counts: MoveCounts, box: Box): void {
  const { columns, width } = layOut(counts, box);
  const widest = Math.max(...columns.map(({ count }) => widthOf(pen, `×${count}`, COUNT_SIZE)));
  const size = Math.floor(COUNT_SIZE * Math.min(1, (width * 0.88) / widest));
  for (const { move, count, x } of columns) {
    const colour = count > 0 ? colourOfMove(move) : INK.quiet;
    write(pen, `×${count}`, x, box.top + box.height / 2, { size, colour, align: 'center' });
  }
}

function layOut(counts: MoveCounts, box: Box): { columns: Column[]; width: number } {
  const moves = movesToShow(counts);
  const total = moves.reduce((sum, move) => sum + (counts[move] ?? 0), 0);
  const width = (box.width - 2 * SIDE_MARGIN) / moves.length;
  const columns = moves.map((move, place) => {
    const count = counts[move] ?? 0;
    return { move, count, share: count / (total || 1), x: box.left + SIDE_MARGIN + width * (place + 0.5) };
  });
  return { columns, width };
}

/** The moves of the first variant that has every move played, or else just the moves played. */
function movesToShow(counts: MoveCounts): readonly Move[] {
  const played = ALL_MOVES.filter((move) => counts[move]);
  return VARIANT_NAMES.map(movesOf).find((moves) => played.every((move) => moves.includes(move))) ?? played;
}

function drawRing(pen: Pen, x: number, y: number, radius: number, share: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, TOP_OF_RING, TOP_OF_RING + share * 2 * Math.PI);
  stroke(pen, radius * 0.15, colour);
}
