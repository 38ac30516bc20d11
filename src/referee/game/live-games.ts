import { games } from '../documents/game.js';
import type { GameFields } from '../documents/game-fields.js';
import { type LiveGame, loadPlayer, savePlayer } from '../documents/player.js';
import type { Refusal } from './refusals.js';
import type { GameTransaction } from './transaction.js';

const MOST_LIVE_GAMES = 10;

type GameRef = Pick<GameFields, 'id' | 'place'>;

/** Adds a game to a player's live games, unless they have one of its sort in the channel, or too many. */
export async function addLiveGame(
  tx: GameTransaction,
  { id, place }: GameRef,
  userId: string,
  sort: 'solo' | 'duel',
): Promise<Refusal | undefined> {
  const player = await loadPlayer(tx, place.guildId, userId);
  const added: LiveGame = { gameId: id, channelId: place.channelId, solo: sort === 'solo', otherEnded: null };
  const live = refusalOf(player.live, added) ? await withoutLostGames(tx, player.live) : player.live;
  const refusal = refusalOf(live, added);
  const name = tx.action?.userId === userId ? tx.action.name : player.name;
  if (!refusal) savePlayer(tx, { ...player, name, live: [...live, added] });
  return refusal;
}

export async function removeLiveGame(
  tx: GameTransaction,
  { id, place }: GameRef,
  userIds: readonly (string | null)[],
): Promise<void> {
  const players = await Promise.all(
    userIds.flatMap((userId) => (userId ? [loadPlayer(tx, place.guildId, userId)] : [])),
  );
  const otherEnded = { gameId: id, at: tx.now };
  for (const player of players) {
    const live = player.live
      .filter(({ gameId }) => gameId !== id)
      .map((game) => (game.channelId === place.channelId ? { ...game, otherEnded } : game));
    savePlayer(tx, { ...player, live });
  }
}

function refusalOf(live: readonly LiveGame[], added: LiveGame): Refusal | undefined {
  const rival = live.find(({ channelId, solo }) => channelId === added.channelId && solo === added.solo);
  if (rival) return { refused: added.solo ? 'busySolo' : 'busyDuel', gameId: rival.gameId };
  return live.length >= MOST_LIVE_GAMES ? { refused: 'tooMany', live } : undefined;
}

/** A game whose document is missing or damaged could never be finished, so it must not block its players. */
async function withoutLostGames(tx: GameTransaction, live: readonly LiveGame[]): Promise<LiveGame[]> {
  const found = await Promise.all(live.map(({ gameId }) => tx.get(games, gameId)));
  for (const [index, { gameId }] of live.entries()) {
    if (!found[index]) tx.referee.store.reportMissing(games, gameId);
  }
  return live.filter((_, index) => found[index]?.endedAt === null);
}
