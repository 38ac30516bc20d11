// A bot that mounts the game may veto a match and be told of its end. Whatever `beforeStart` has been passed is
// stored first, and `onEnd` is stored with the ending, so no crash can leave the host holding something for good.

import { z } from 'zod';
import { SECOND } from '../../base/time.js';
import { recordedWinner } from '../../rules/duel.js';
import { otherSeat } from '../../rules/match.js';
import { loadGame } from '../documents/game.js';
import type { HostFields, MatchGame } from '../documents/match.js';
import { endOutboxId } from '../documents/outbox.js';
import type { Change, GameTransaction, Ruling } from '../game/commit.js';
import { commit, saveGame } from '../game/commit.js';
import type { Json, MatchEnd } from '../game/events.js';
import { addToOutbox, stopPostponing } from '../game/outbox.js';
import type { Action, Referee } from '../game/referee.js';
import type { GameOptions } from '../game/terms.js';

/** After a crash, or from another process, `onEnd` waits this long for a `beforeStart` that may still be running. */
const LONGEST_ASKING = 30 * SECOND;

export function newHostFields({ host }: Referee, { data }: GameOptions): HostFields | null {
  if (data === undefined && !host?.beforeStart && !host?.onEnd) return null;
  return { ...NO_HOST_FIELDS, data: data ?? null, wantsEnd: host?.onEnd !== undefined };
}

const NO_HOST_FIELDS: HostFields = { data: null, wantsEnd: false, askedIds: [], asking: 0, askedAt: 0 };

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

/** Calls `beforeStart`, outside any commit, and then takes the action again if it may go ahead. */
export async function askHost(
  referee: Referee,
  action: Action,
  gameId: string,
  begin: (approved: Action) => Promise<Ruling>,
): Promise<Ruling> {
  const game = await loadGame(referee.store, 'match', gameId);
  const { guildId, channelId } = game?.place ?? action.place;
  const playerIds = [...new Set([game?.challengerId ?? action.userId, action.userId])];
  const data = parseData(game?.host?.data ?? null);
  // A match that has ended meanwhile may have had its `onEnd`, which no `beforeStart` must follow.
  const refusal =
    game?.endedAt === null
      ? await referee.host?.beforeStart?.({ id: gameId, guildId, channelId, playerIds, data })
      : undefined;
  await finishAsking(referee, gameId);
  // The first commit has remembered the action's own id, and would take it for a repeat.
  return refusal ?? begin({ ...action, id: `${action.id}-approved`, isApproved: true });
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
  { hasFailed = false } = {},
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
      ending: hasFailed ? 'failed' : endingOf(game),
      rated: Array.isArray(ratings),
    };
    const dueAt = asking > 0 ? Math.max(tx.now, askedAt + LONGEST_ASKING) : tx.now;
    await addToOutbox(tx, endOutboxId(id), place.route, {
      about: 'matchEnd',
      match,
      data,
      dueAt,
      failures: 0,
    });
  }
  return game.host ? { ...game, host: { ...game.host, askedIds: [] } } : game;
}

/** A server's erasure deletes its matches without ending them, but the host must still release what it holds. */
export async function queueOnEndIfLive(tx: GameTransaction, gameId: string): Promise<void> {
  const game = await loadGame(tx, 'match', gameId);
  if (game?.endedAt === null) await queueOnEnd(tx, { ...game, endedByErasure: true });
}

function endingOf({ phase, duel, computer, endedByBan, endedByErasure }: MatchGame): MatchEnd['ending'] {
  if (endedByBan || endedByErasure) return endedByBan ? 'ban' : 'erasure';
  if (phase === 'declined' || phase === 'withdrawn' || phase === 'lapsed') return computer ? 'failed' : phase;
  const reason = recordedWinner(duel) === undefined ? undefined : duel.ending?.reason;
  return reason === 'points' || reason === 'forfeit' || reason === 'timeout' ? reason : 'noResult';
}

export function parseData(data: string | null): Json {
  return data === null ? null : z.json().parse(JSON.parse(data));
}
