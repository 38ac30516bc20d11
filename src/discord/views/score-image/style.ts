import type { SKRSContext2D } from '@napi-rs/canvas';

/** The canvas's drawing context. */
export type Pen = SKRSContext2D;

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Not plain "Inter", which a font installed on the host could answer to. */
export const FONT = 'Score Image Inter';

/** The colours of the image. */
export const INK = {
  background: '#151a2d',
  panel: '#1e2540',
  line: '#333c61',
  quiet: '#9ca7cc',
  bright: '#ffffff',
  rising: '#3ddc84',
  falling: '#ff6b73',
  level: '#6ea2ff',
} as const;

interface Lettering {
  readonly size: number;
  readonly colour: string;
  readonly align?: 'left' | 'center' | 'right';
}

/** Inter's digits are this much of the font size tall. */
const DIGIT_HEIGHT = 0.727;

/** Writes a figure with `y` through the middle of its digits. */
export function write(pen: Pen, figure: string, x: number, y: number, lettering: Lettering): void {
  const { size, colour, align = 'left' } = lettering;
  pen.font = `${size}px "${FONT}"`;
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.fillText(figure, x, y + (size * DIGIT_HEIGHT) / 2);
}

export function widthOf(pen: Pen, figure: string, size: number): number {
  pen.font = `${size}px "${FONT}"`;
  return pen.measureText(figure).width;
}

export function fillBox(pen: Pen, box: Box, radius: number | number[], colour: string): void {
  pen.beginPath();
  pen.roundRect(box.left, box.top, box.width, box.height, radius);
  pen.fillStyle = colour;
  pen.fill();
}

export function fillDisc(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: Pen, width: number, colour: string): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** A `#rrggbb` colour at an opacity from 0 to 1. */
export function faded(colour: string, opacity: number): string {
  const alpha = Math.round(opacity * 255);
  return colour + alpha.toString(16).padStart(2, '0');
}
