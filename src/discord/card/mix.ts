import type { MoveCounts } from '../../rules/duel.js';
import { ALL_MOVES, type Move, movesOf, VARIANT_NAMES } from '../../rules/variants.js';
import { drawIcon, ICONS } from './icons.js';
import { type Box, INK, type Pen, write } from './style.js';

const TOP_OF_RING = -Math.PI / 2;

/** A row of icons, each in a ring that is filled by that move's share. */
export function drawMix(pen: Pen, counts: MoveCounts, box: Box): void {
  const moves = movesToShow(counts);
  const total = moves.reduce((sum, move) => sum + (counts[move] ?? 0), 0);
  const column = box.width / moves.length;
  const radius = Math.min(column * 0.4, box.height * 0.265);
  const size = Math.round(radius * 0.6);
  const gap = radius * 0.4;
  const y = box.top + (box.height - gap - size * 0.65) / 2;

  moves.forEach((move, place) => {
    const x = box.left + column * (place + 0.5);
    const share = (counts[move] ?? 0) / (total || 1);
    drawRing(pen, x, y, radius, 1, INK.line);
    if (share > 0) drawRing(pen, x, y, radius, share, ICONS[move].colour);
    pen.globalAlpha = share > 0 ? 1 : 0.4;
    drawIcon(pen, move, x, y, radius * 1.3);
    pen.globalAlpha = 1;
    const colour = share > 0 ? INK.bright : INK.quiet;
    write(pen, percent(share), x, y + radius + gap + size * 0.36, { size, colour, align: 'center' });
  });
}

/** The moves of the first variant that has every move played. */
function movesToShow(counts: MoveCounts): readonly Move[] {
  const played = ALL_MOVES.filter((move) => counts[move]);
  return (
    VARIANT_NAMES.map(movesOf).find((moves) => played.every((move) => moves.includes(move))) ?? ALL_MOVES
  );
}

function drawRing(pen: Pen, x: number, y: number, radius: number, share: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, TOP_OF_RING, TOP_OF_RING + share * 2 * Math.PI);
  pen.strokeStyle = colour;
  pen.lineWidth = radius * 0.15;
  pen.stroke();
}

/** Rounded as in the message's text, which a plain `Math.round(share * 100)` is not at 14.5%. */
function percent(share: number): string {
  return share.toLocaleString('en', { style: 'percent' });
}
