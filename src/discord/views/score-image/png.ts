import { fileURLToPath } from 'node:url';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { drawLayout, type ScoreImageData } from './layout.js';
import { FONT } from './style.js';

const fontFile = fileURLToPath(import.meta.resolve('@fontsource/inter/files/inter-latin-700-normal.woff2'));
if (!GlobalFonts.registerFromPath(fontFile, FONT)) throw new Error(`The font ${fontFile} could not be read.`);

const canvas = createCanvas(1, 1);

export function drawPng(data: ScoreImageData): Buffer {
  drawLayout(canvas, data);
  return canvas.encodeSync('png');
}
