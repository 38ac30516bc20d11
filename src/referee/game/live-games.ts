import { isBanned } from '../documents/ban.js';
import { games } from '../documents/game.js';
import type { GameFields } from '../documents/game-fields.js';
import { type LiveGame, loadPlayer, playerId, players, savePlayer } from '../documents/player.js';
import type { GameTransaction } from './commit.js';
import type { GameInTheWay, Refusal } from './refusals.js';

const MOST_LIVE_GAMES = 10;

type GameRef = Pick<GameFields, 'id' | 'place'>;

/** A player has one game of each sort in a channel, so one slow duel with each opponent. */
type Sort = 'solo' | 'duel' | 'group' | `slow:${string}`;

/** Adds a game to a player's live games, unless they have one of its sort in the channel, or too many. */
export async function addLiveGame(
  tx: GameTransaction,
  { id, place }: GameRef,
  userId: string,
  sort: Sort,
): Promise<Refusal | undefined> {
  const [player, banned] = await Promise.all([
    loadPlayer(tx, place.guildId, userId),
    sort !== 'solo' && isBanned(tx, place.guildId, userId),
  ]);
  if (banned) return { refused: 'banned' };
  const added: LiveGame = {
    gameId: id,
    channelId: place.channelId,
    solo: sort === 'solo',
    slot: sort === 'solo' || sort === 'duel' ? null : sort,
  };
  let { live } = player;
  if (!hasRoom(live, added)) {
    const unfinished = await withoutLostGames(tx, live);
    if (!hasRoom(unfinished, added)) return refusalOf(unfinished, added);
    live = unfinished.map(({ phase: _phase, ...game }) => game);
  }
  const name = tx.action?.userId === userId ? tx.action.name : player.name;
  savePlayer(tx, { ...player, name, live: [...live, added] });
  return undefined;
}

export async function removeLiveGame(
  tx: GameTransaction,
  { id, place }: GameRef,
  userIds: readonly (string | null)[],
): Promise<void> {
  const leavers = await Promise.all(
    userIds.filter((userId) => userId !== null).map((userId) => loadPlayer(tx, place.guildId, userId)),
  );
  const ended = { gameId: id, channelId: place.channelId, at: tx.now };
  for (const player of leavers) {
    const elsewhere = player.lastEnded?.filter(({ channelId }) => channelId !== place.channelId) ?? [];
    const lastEnded = [ended, ...elsewhere].slice(0, MOST_LIVE_GAMES);
    const live = player.live.filter(({ gameId }) => gameId !== id);
    // `savePlayer` would drop a player who has no record, and `lastEnded` with them.
    tx.put(players, playerId(place.guildId, player.userId), { ...player, lastEnded, live });
  }
}

/** An open slow challenge learns its opponent only when it is accepted. */
export async function changeSlot(
  tx: GameTransaction,
  { id, place }: GameRef,
  userId: string,
  slot: Sort,
): Promise<void> {
  const player = await loadPlayer(tx, place.guildId, userId);
  savePlayer(tx, {
    ...player,
    live: player.live.map((game) => (game.gameId === id ? { ...game, slot } : game)),
  });
}

function hasRoom(live: readonly LiveGame[], added: LiveGame): boolean {
  const isFull = countsToLimit(added) && live.filter(countsToLimit).length >= MOST_LIVE_GAMES;
  return !isFull && !live.some((game) => isSameSort(game, added));
}

function countsToLimit({ slot }: LiveGame): boolean {
  return slot !== 'group';
}

function isSameSort(one: LiveGame, other: LiveGame): boolean {
  return one.channelId === other.channelId && one.solo === other.solo && one.slot === other.slot;
}

function refusalOf(live: readonly GameInTheWay[], added: LiveGame): Refusal {
  const inTheWay = live.find((other) => isSameSort(other, added));
  return inTheWay
    ? { refused: busyWith(added), inTheWay }
    : { refused: 'tooMany', live: live.filter(countsToLimit) };
}

function busyWith({ solo, slot }: LiveGame): 'busySolo' | 'busyDuel' | 'busyGroup' | 'busySlow' {
  if (slot === null) return solo ? 'busySolo' : 'busyDuel';
  return slot === 'group' ? 'busyGroup' : 'busySlow';
}

/** A game whose document is missing or damaged could never be finished, so it must not block its players. */
async function withoutLostGames(tx: GameTransaction, live: readonly LiveGame[]): Promise<GameInTheWay[]> {
  const found = await Promise.all(live.map(({ gameId }) => tx.get(games, gameId)));
  for (const [index, { gameId }] of live.entries()) {
    // Only the commit proves it missing: another copy of the bot may have created it between the two reads.
    if (!found[index]) tx.afterCommit.push(() => tx.referee.store.reportMissing(games, gameId));
  }
  return live.flatMap((listed, index) => {
    const game = found[index];
    return game?.endedAt === null ? { ...listed, phase: game.phase } : [];
  });
}
