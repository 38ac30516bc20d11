import { answerParent } from '../../../base/child.js';
import type { ScoreImageData } from './layout.js';

// The import is in here so that the bot is told why, if the canvas or its font cannot be loaded.
answerParent(async (data: ScoreImageData) => (await import('./png.js')).drawPng(data));
