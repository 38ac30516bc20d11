import { fileURLToPath } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { drawLayout, type ScoreImageData } from './layout.js';
import { FONT } from './style.js';

const fontFile = fileURLToPath(import.meta.resolve('@fontsource/inter/files/inter-latin-700-normal.woff2'));
if (!GlobalFonts.registerFromPath(fontFile, FONT)) throw new Error(`The font ${fontFile} could not be read.`);

const canvas = createCanvas(1, 1);

parentPort?.on('message', (data: ScoreImageData) => {
  drawLayout(canvas, data);
  parentPort?.postMessage(canvas.encodeSync('png'));
});
