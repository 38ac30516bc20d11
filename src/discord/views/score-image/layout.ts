import type { Canvas } from '@napi-rs/canvas';
import type { MoveCounts } from '../../../rules/duel.js';
import type { Theme } from '../../../text/theme.js';
import { drawCurve, drawRating } from './curve.js';
import { drawCounts, drawShares } from './move-shares.js';
import { type Box, fillBox, INK, type Pen, stroke } from './style.js';

export interface ScoreImageData {
  /** The latest ratings, oldest first. Empty for an unrated player. */
  readonly curve: readonly number[];
  readonly moves: MoveCounts;
  readonly theme?: Theme;
}

// A phone shows the image at about a third of this, which is why the figures are so large.
const WIDTH = 960;
const RATING_HEIGHT = 400;
const SHARES_HEIGHT = 280;
const SHARES_ALONE_HEIGHT = 350;
const COUNTS_HEIGHT = 88;
const MARGIN = 48;
const CORNER = 32;
const FRAME = 10;

export function drawLayout(canvas: Canvas, { curve, moves, theme = {} }: ScoreImageData): void {
  if (curve.length > 0) {
    const { pen, upper, lower } = drawPanels(canvas, theme, RATING_HEIGHT, SHARES_HEIGHT);
    drawRating(pen, curve, MARGIN, 84);
    drawCurve(pen, curve, { left: MARGIN, top: 166, width: WIDTH - 2 * MARGIN, height: upper.height - 214 });
    drawShares(pen, moves, theme, lower);
  } else {
    const { pen, upper, lower } = drawPanels(canvas, theme, SHARES_ALONE_HEIGHT, COUNTS_HEIGHT);
    drawShares(pen, moves, theme, upper);
    drawCounts(pen, moves, lower);
  }
}

/** The image brings its own background, so that it reads the same in dark and light chat. */
function drawPanels(
  canvas: Canvas,
  { color }: Theme,
  upperHeight: number,
  lowerHeight: number,
): { pen: Pen; upper: Box; lower: Box } {
  // Setting the size also wipes the last image.
  canvas.width = WIDTH;
  canvas.height = upperHeight + lowerHeight;
  const pen = canvas.getContext('2d');
  pen.lineCap = 'round';
  pen.lineJoin = 'round';

  const upper = { left: 0, top: 0, width: WIDTH, height: upperHeight };
  const lower = { ...upper, top: upperHeight, height: lowerHeight };
  fillBox(pen, upper, [CORNER, CORNER, 0, 0], INK.background);
  fillBox(pen, lower, [0, 0, CORNER, CORNER], INK.panel);
  // The theme's colour is only a frame, so that the figures can be read whatever it is.
  if (color !== undefined) {
    pen.beginPath();
    pen.roundRect(FRAME / 2, FRAME / 2, WIDTH - FRAME, canvas.height - FRAME, CORNER - FRAME / 2);
    stroke(pen, FRAME, `#${color.toString(16).padStart(6, '0')}`);
  }
  return { pen, upper, lower };
}
