import { fileURLToPath } from 'node:url';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { drawLayout, type ScoreImageData } from './layout.js';
import { FONT } from './style.js';

// The build copies this file into dist, and `imports` in package.json leads there from the source too.
const fontFile = fileURLToPath(import.meta.resolve('#score-font'));
if (!GlobalFonts.registerFromPath(fontFile, FONT)) throw new Error(`The font ${fontFile} could not be read.`);

const canvas = createCanvas(1, 1);

export function drawPng(data: ScoreImageData): Buffer {
  drawLayout(canvas, data);
  return canvas.encodeSync('png');
}
