// The computer proves that it chose first: the board shows a hash of its move, and afterwards what was hashed.
import { createHash, randomBytes } from 'node:crypto';
import type { Move } from '../rules/variants.js';

/** Without a fresh nonce, a player could hash the three moves and read the computer's off the board. */
export function createNonce(): string {
  return randomBytes(16).toString('hex');
}

/** The text that is hashed, which the board shows after the round. */
export function opening(move: Move, nonce: string): string {
  return `${move}:${nonce}`;
}

/** The hash, which the board shows before the round. */
export function commitmentOf(move: Move, nonce: string): string {
  return hashOf(opening(move, nonce));
}

export function hashOf(opened: string): string {
  return createHash('sha256').update(opened).digest('hex');
}
