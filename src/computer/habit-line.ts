import type { Variant } from '../rules/variants.js';
import { moveInSentence } from '../text/game-words.js';
import type { Translate } from '../text/translate.js';
import { favouriteMove, type Habit } from './easy.js';
import type { Tell } from './tells.js';

/** The sentence after a match: `easy` names its own habit, and `hard` one that it saw in the player. */
export function habitLine(
  t: Translate,
  variant: Variant,
  habit: Habit | null,
  tell: Tell | null,
): string | undefined {
  if (habit) return t(`habits.${habit}`, { move: moveInSentence(t, favouriteMove(variant)) });
  if (!tell) return undefined;
  return t(`tells.${tell.kind}`, { move: tell.move ? moveInSentence(t, tell.move) : '' });
}
