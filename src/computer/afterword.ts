import type { Translate } from '../text/translate.js';
import type { Habit } from './easy.js';
import type { Tell } from './tells.js';

/** What `easy` owns up to, or `hard` has noticed, once the game is over. */
export function wordAfterword(t: Translate, habit: Habit | null, tell: Tell | null): string | undefined {
  if (habit) return t(`habits.${habit}`);
  if (!tell) return undefined;
  return t(`tells.${tell.kind}`, { move: tell.move ? t(`moves.${tell.move}.inline`) : '' });
}
