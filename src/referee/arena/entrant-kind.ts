import { SECOND } from '../../base/time.js';
import type { Arena } from '../documents/arena.js';
import type { Entrant } from '../documents/entrant.js';
import { blankOut } from '../documents/fields.js';
import { loadGame } from '../documents/game.js';
import type { GameTransaction } from '../game/commit.js';
import type { GameKind } from '../game/kind.js';
import { toPublicDuel, withoutTokens } from '../game/public-game.js';
import { isRefusal } from '../game/refusals.js';
import { markShown } from '../game/shown.js';
import { countedAs, wakeFor } from './entrants.js';
import { checkArenaMatch, forfeitInArena, isPlaying, moveInArena } from './matches.js';
import { rankOf } from './standings.js';

/**
 * An entrant goes back and forth between `waiting` and `playing` until their arena is over or cancelled.
 * Each notices that by itself, so that ending an arena is one small commit whatever its size.
 */
export const entrantKind: GameKind<Entrant> = {
  move: moveInArena,
  forfeit: forfeitInArena,
  async remove(tx, game, userId, why) {
    const change = await forfeitInArena(tx, game, userId, { isBan: why === 'banned' });
    if (isRefusal(change) || userId !== game.userId) return change;
    await wakeFor(tx, game, countedAs(change.game, tx.now));
    return { game: { ...change.game, phase: why === 'banned' ? 'banned' : 'left', endedAt: tx.now } };
  },

  async endIfOutOfTime(tx, game) {
    const arena = await loadArena(tx, game);
    const hasEnded =
      !arena || arena.endedAt !== null || (arena.phase === 'playing' && tx.now >= arena.endsAt);
    if (!hasEnded) return undefined;
    const phase = arena?.phase === 'playing' || arena?.phase === 'over' ? 'finished' : 'cancelled';
    return { ...game, phase, match: null, rank: await rankOf(tx.referee.store, game), endedAt: tx.now };
  },
  async onAlarm(tx, game) {
    if (tx.now < game.endsAt) return isPlaying(game) ? checkArenaMatch(tx, game) : { game };
    // The arena has not ended, so it started late, or has yet to.
    const arena = await loadArena(tx, game);
    const endsAt =
      arena?.phase === 'playing' ? arena.endsAt : tx.now + Math.max(game.endsAt - game.startsAt, SECOND);
    return { game: { ...game, startsAt: game.startsAt + endsAt - game.endsAt, endsAt }, isInvisible: true };
  },
  markDismissed: (game) => ({ ...game, hasDismissed: true }),

  markShown(before, showing) {
    const game = before.hasDismissed ? { ...before, hasDismissed: false } : before;
    if (!game.match) return game;
    const duel = markShown(game, game.match.duel, [game.userId, null], showing);
    return duel === game.match.duel ? game : { ...game, match: { ...game.match, duel } };
  },
  idlePlayers: () => [],
  withoutUser(game, userId) {
    if (userId === game.userId) return undefined;
    const { lastMatch } = game;
    return {
      ...game,
      lastMatch: lastMatch && { ...lastMatch, opponentId: blankOut(lastMatch.opponentId, userId) },
    };
  },
  toPublic: (referee, game) => ({
    ...withoutTokens(game),
    startsAt: game.startsAt - game.clockSkew,
    endsAt: game.endsAt - game.clockSkew,
    match: game.match && {
      opponentId: game.match.opponentId,
      duel: toPublicDuel(referee, game, game.match.duel),
    },
  }),
  hiddenMove: (game) => game.match?.duel.hidden[0] ?? undefined,
  variant: (game) => game.variant,
  pace: () => 'live',
  partOf: (game) => game.arenaId,
  playedAs: () => undefined,
};

/** It is read outside the commit, or each of the arena's pairings would make every move start again. */
function loadArena({ referee }: GameTransaction, { arenaId }: Entrant): Promise<Arena | undefined> {
  return loadGame(referee.store, 'arena', arenaId);
}
