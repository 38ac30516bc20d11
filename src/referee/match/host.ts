// A bot that mounts the game may veto a match and be told of its end. Whatever `beforeStart` has been passed is
// stored first, and `onEnd` is stored with the ending, so no crash can leave the host holding something for good.

import { z } from 'zod';
import { SECOND } from '../../base/time.js';
import { recordedWinner } from '../../rules/duel.js';
import { otherSeat } from '../../rules/match.js';
import { loadGame } from '../documents/game.js';
import type { HostFields, MatchGame } from '../documents/match.js';
import { endOutboxId } from '../documents/outbox.js';
import { type Change, commit, type GameTransaction, saveGame } from '../game/commit.js';
import type { Json, MatchEnd } from '../game/events.js';
import { addToOutbox, stopPostponing } from '../game/outbox.js';
import type { Action, Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import type { GameOptions } from '../game/terms.js';

/** After a crash, or from another process, `onEnd` waits this long for a `beforeStart` that may still be running. */
const LONGEST_ASKING = 30 * SECOND;
const NO_HOST_FIELDS: HostFields = { data: null, wantsEnd: false, askedIds: [], asking: 0, askedAt: 0 };

export function newHostFields({ host }: Referee, { data }: GameOptions): HostFields | null {
  if (data === undefined && !host?.beforeStart && !host?.onEnd) return null;
  return { ...NO_HOST_FIELDS, data: data ?? null, wantsEnd: host?.onEnd !== undefined };
}

export function mustAskHost({ referee, action }: GameTransaction): boolean {
  return referee.host?.beforeStart !== undefined && !action?.isApproved;
}

/** Stores who is about to be passed to `beforeStart`. No board shows it. */
export function startAsking(tx: GameTransaction, game: MatchGame, userId: string): Change<MatchGame> {
  const before = game.host ?? NO_HOST_FIELDS;
  const askedIds = [...new Set([...before.askedIds, game.challengerId, userId])];
  // The challenge may be older than the host's callbacks.
  const wantsEnd = before.wantsEnd || tx.referee.host?.onEnd !== undefined;
  const host = { ...before, wantsEnd, askedIds, asking: before.asking + 1, askedAt: tx.now };
  return { game: { ...game, host }, isInvisible: true, needsApproval: true };
}

/** Calls `beforeStart`, outside any commit. Undefined means that the action may be taken again, as approved. */
export async function askHost(referee: Referee, action: Action, id: string): Promise<Refusal | undefined> {
  const game = await loadGame(referee.store, 'match', id);
  let refusal: Refusal | undefined;
  // A challenge that has closed meanwhile may have had its `onEnd`, which no `beforeStart` must follow.
  if (game?.phase === 'challenge') {
    const { guildId, channelId } = game.place;
    const playerIds = [...new Set([game.challengerId, action.userId])];
    const data = parseData(game.host?.data);
    refusal = await referee.host?.beforeStart?.({ id, guildId, channelId, playerIds, data });
  }
  await finishAsking(referee, id);
  return refusal;
}

function finishAsking(referee: Referee, gameId: string): Promise<void> {
  return commit(referee, gameId, null, async (tx) => {
    const game = await loadGame(tx, 'match', gameId);
    const asking = Math.max(0, (game?.host?.asking ?? 0) - 1);
    if (game?.host) saveGame(tx, game, { ...game, host: { ...game.host, asking } }, { isInvisible: true });
    // If the match has ended meanwhile, its `onEnd` need wait no longer.
    if (asking === 0) await stopPostponing(tx, endOutboxId(gameId));
  });
}

/** Every match ends through here. It stores the call of `onEnd`, which then holds the ids that were asked about. */
export async function queueOnEnd(
  tx: GameTransaction,
  game: MatchGame,
  ending: MatchEnd['ending'] = endingOf(game),
): Promise<MatchGame> {
  const { id, place, challengerId, opponentId, duel, ratings } = game;
  const { data, wantsEnd, askedIds, asking, askedAt } = game.host ?? NO_HOST_FIELDS;
  if (wantsEnd || tx.referee.host?.onEnd) {
    const seats = [challengerId, opponentId] as const;
    const winner = recordedWinner(duel);
    const [first, second] = duel.match.score;
    const match = {
      id,
      guildId: place.guildId,
      channelId: place.channelId,
      playerIds: seats.filter((userId) => userId !== null),
      askedIds,
      winnerId: winner === undefined ? null : seats[winner],
      loserId: winner === undefined ? null : seats[otherSeat(winner)],
      score: winner === 1 ? ([second, first] as const) : ([first, second] as const),
      ending,
      rated: Array.isArray(ratings),
    };
    const dueAt = asking > 0 ? Math.max(tx.now, askedAt + LONGEST_ASKING) : tx.now;
    const entry = { about: 'matchEnd', match, data, dueAt, failures: 0 } as const;
    await addToOutbox(tx, endOutboxId(id), place.route, entry);
  }
  return game.host ? { ...game, host: { ...game.host, askedIds: [] } } : game;
}

/** A server's erasure deletes its matches without ending them, but the host must still release what it holds. */
export async function queueOnEndIfLive(tx: GameTransaction, gameId: string): Promise<void> {
  const game = await loadGame(tx, 'match', gameId);
  if (game?.endedAt === null) await queueOnEnd(tx, game, 'erasure');
}

function endingOf({ phase, duel, computer, endedByBan, endedByErasure }: MatchGame): MatchEnd['ending'] {
  if (endedByBan || endedByErasure) return endedByBan ? 'ban' : 'erasure';
  if (phase === 'declined' || phase === 'withdrawn' || phase === 'lapsed') return computer ? 'failed' : phase;
  const reason = recordedWinner(duel) === undefined ? undefined : duel.ending?.reason;
  return reason === 'points' || reason === 'forfeit' || reason === 'timeout' ? reason : 'noResult';
}

export function parseData(data: string | null | undefined): Json {
  return z.json().parse(JSON.parse(data ?? 'null'));
}
