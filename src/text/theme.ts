import { emojiOf, type Move } from '../rules/variants.js';

/** How a host wants the game to look. Nothing of it is stored, so it may change between two starts. */
export interface Theme {
  readonly color?: number | undefined;
  readonly moves?: { readonly [M in Move]?: ThemedMove | undefined } | undefined;
}

interface ThemedMove {
  /** Plain text, and the same in every language. */
  readonly name?: string | undefined;
  /** A Unicode emoji, or a custom one as a message has it: `<:name:id>`. */
  readonly emoji?: string | undefined;
}

export function themedName({ moves }: Theme, move: Move): string | undefined {
  return moves?.[move]?.name;
}

export function themedEmoji({ moves }: Theme, move: Move): string {
  return moves?.[move]?.emoji ?? emojiOf(move);
}
