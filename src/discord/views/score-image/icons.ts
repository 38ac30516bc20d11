import { Path2D } from '@napi-rs/canvas';
import type { Move } from '../../../rules/variants.js';
import { INK, type Pen, widthOf, write } from './style.js';

/** An SVG path in a square of 100, filled, or stroked where it has a width. */
type Shape = readonly [colour: string, path: string, strokeWidth?: number];

interface Icon {
  readonly colour: string;
  readonly shapes: readonly Shape[];
}

const PLAIN_COLOUR = '#ffd75e';
const LETTERS_OF_FONT = /^[ -~\u00a0-\u00ff]+$/;

const ICONS: Readonly<Partial<Record<Move, Icon>>> = {
  rock: {
    colour: '#ff9f5a',
    shapes: [
      ['#b9a597', 'M6 62 16 34 40 14 68 18 87 38 95 66 80 84 24 85Z'],
      ['#e3d5c8', 'M16 34 40 14 68 18 62 42 34 50Z'],
      ['#9a8577', 'M68 18 87 38 95 66 70 64 62 42Z'],
      ['#77655b', 'M95 66 80 84 24 85 42 72 70 64Z'],
      ['#a38f81', 'M6 62 16 34 34 50 42 72 24 85Z'],
    ],
  },
  paper: {
    colour: '#62c4ff',
    shapes: [
      ['#f2f7ff', 'M25 8H60L81 29V86Q81 92 75 92H25Q19 92 19 86V14Q19 8 25 8Z'],
      ['#9fcdf2', 'M60 8 81 29H66Q60 29 60 23Z'],
      ['#5a9fd8', 'M32 32H47M32 47H68M32 62H68M32 77H56', 5.5],
    ],
  },
  scissors: {
    colour: '#ff7ab0',
    shapes: [
      ['#aab6d3', 'M23 4Q42 19 57 46L65 65 58 68 43 51Q27 28 23 4Z'],
      ['#eef2fc', 'M77 4Q58 19 43 46L35 65 42 68 57 51Q73 28 77 4Z'],
      [
        '#ff7ab0',
        'M16 77a13 13 0 1 0 26 0a13 13 0 1 0-26 0ZM58 77a13 13 0 1 0 26 0a13 13 0 1 0-26 0ZM37 66 41 60M63 66 59 60',
        8,
      ],
      ['#4a557e', 'M50 48v.1', 7],
    ],
  },
  lizard: {
    colour: '#9be15d',
    shapes: [
      ['#6dbb45', 'M48 36 33 39 27 28M54 35 68 36 73 25M47 59 33 60 27 71M53 61 67 62 72 73', 6.5],
      [
        '#6dbb45',
        'M19 27 27 28 23 20M27 28 32 21M81 25 73 25 78 17M73 25 69 18M19 71 27 71 22 79M27 71 31 78M80 72 72 73 78 80M72 73 69 80',
        4,
      ],
      [
        '#9be15d',
        'M51 1C58 2 65 15 61 22L57 28C63 38 62 50 57 62C52 74 53 82 58 88C61 92 66 93 72 92C66 100 54 99 48 91C41 82 41 72 41 62C39 50 39 38 45 28L41 22C37 15 44 2 51 1Z',
      ],
      ['#1c3318', 'M45 14v.1M57 14v.1', 5],
      ['#5aa53a', 'M51 37v.1M50.5 47v.1M49.5 57v.1', 5],
    ],
  },
  spock: {
    colour: '#b79bff',
    shapes: [
      ['#c9b4ff', 'M46 56 34 12M62 56 73 14M72 63 82.5 26M36 60 24.5 21M42 84 14 64', 11],
      ['#c9b4ff', 'M30 58 48 48Q54 58 60 48L78 61 75 77Q71 95 54 95Q38 95 34 80Z'],
      ['#7f63cf', 'M29.5 17 38.5 49M77.5 21 69 52M42 71Q52 72 55 83', 2.5],
    ],
  },
};

export function colourOfMove(move: Move): string {
  return ICONS[move]?.colour ?? PLAIN_COLOUR;
}

/** Stands in for an icon: the name, or as much as can be read on a phone, or nothing if the font lacks its letters. */
export function drawName(pen: Pen, name: string, x: number, y: number, width: number): void {
  if (!LETTERS_OF_FONT.test(name)) return;
  const shown = name.length > 9 ? `${name.slice(0, 7).trim()}…` : name;
  const size = Math.floor(width * Math.min(0.3, 100 / widthOf(pen, shown, 100)));
  write(pen, shown, x, y, { size, colour: INK.bright, align: 'center' });
}

/** Draws a move's icon, `size` across, centred on a point. A move without one gets its initial. */
export function drawIcon(pen: Pen, move: Move, x: number, y: number, size: number): void {
  const icon = ICONS[move];
  if (!icon) {
    write(pen, move.charAt(0).toUpperCase(), x, y, { size: size * 0.8, colour: INK.bright, align: 'center' });
    return;
  }
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 100, size / 100);
  for (const [colour, path, strokeWidth] of icon.shapes) {
    if (strokeWidth) {
      pen.strokeStyle = colour;
      pen.lineWidth = strokeWidth;
      pen.stroke(new Path2D(path));
    } else {
      pen.fillStyle = colour;
      pen.fill(new Path2D(path));
    }
  }
  pen.restore();
}
