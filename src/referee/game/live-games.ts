import type { Reader, Transaction } from '../../store/types.js';
import type { GameFields, Place } from '../documents/game-fields.js';
import { type LiveGame, loadPlayer, savePlayer } from '../documents/player.js';
import type { Refusal } from './refusals.js';

const MOST_LIVE_GAMES = 10;

type GameRef = Pick<GameFields, 'id' | 'place'>;

/** Adds a game to a player's live games, unless they have one of its sort in the channel, or too many. */
export async function addLiveGame(
  transaction: Transaction,
  { id, place }: GameRef,
  userId: string,
  sort: 'solo' | 'duel',
): Promise<Refusal | undefined> {
  const player = await loadPlayer(transaction, place.guildId, userId);
  const added: LiveGame = { gameId: id, channelId: place.channelId, solo: sort === 'solo' };
  const rival = player.live.find(
    ({ channelId, solo }) => channelId === added.channelId && solo === added.solo,
  );
  if (rival) return { refused: added.solo ? 'busySolo' : 'busyDuel', gameId: rival.gameId };
  if (player.live.length >= MOST_LIVE_GAMES) return { refused: 'tooMany', live: player.live };
  savePlayer(transaction, { ...player, live: [...player.live, added] });
  return undefined;
}

export async function removeLiveGame(
  transaction: Transaction,
  { id, place }: GameRef,
  userIds: readonly (string | null)[],
): Promise<void> {
  const players = await Promise.all(
    userIds.flatMap((userId) => (userId ? [loadPlayer(transaction, place.guildId, userId)] : [])),
  );
  for (const player of players) {
    savePlayer(transaction, { ...player, live: player.live.filter(({ gameId }) => gameId !== id) });
  }
}

/** The game that a user means in a channel: their duel first, then their match against the computer. */
export async function findOwnGame(reader: Reader, place: Place, userId: string): Promise<string | undefined> {
  const { live } = await loadPlayer(reader, place.guildId, userId);
  const here = live.filter(({ channelId }) => channelId === place.channelId);
  return (here.find(({ solo }) => !solo) ?? here[0])?.gameId;
}
