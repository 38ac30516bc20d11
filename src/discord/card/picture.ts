import type { Canvas } from '@napi-rs/canvas';
import type { MoveCounts } from '../../rules/duel.js';
import { drawCurve, drawRating } from './curve.js';
import { drawMix } from './mix.js';
import { fillBox, INK } from './style.js';

export interface CardData {
  /** The latest ratings, oldest first. Empty for an unrated player. */
  readonly curve: readonly number[];
  readonly moves: MoveCounts;
}

// A phone shows the card at about a third of this, so no figure is smaller than 30.
const WIDTH = 960;
const RATING_HEIGHT = 400;
const MIX_HEIGHT = 290;
const MARGIN = 48;
const CORNER = 32;

/** Brings its own background, so that it reads the same in dark and light chat. */
export function drawPicture(canvas: Canvas, { curve, moves }: CardData): void {
  const isRated = curve.length > 0;
  const mixTop = isRated ? RATING_HEIGHT : 0;
  const mixHeight = isRated ? MIX_HEIGHT : 360;
  canvas.width = WIDTH;
  canvas.height = mixTop + mixHeight;
  const pen = canvas.getContext('2d');
  pen.lineCap = 'round';
  pen.lineJoin = 'round';

  const mix = { left: 0, top: mixTop, width: WIDTH, height: mixHeight };
  fillBox(pen, { ...mix, top: 0, height: canvas.height }, CORNER, INK.background);
  if (isRated) {
    fillBox(pen, mix, [0, 0, CORNER, CORNER], INK.panel);
    drawRating(pen, curve, MARGIN, 84);
    drawCurve(pen, curve, { left: MARGIN, top: 170, width: WIDTH - 2 * MARGIN, height: 180 });
  }
  drawMix(pen, moves, { ...mix, left: MARGIN / 2, width: WIDTH - MARGIN });
}
