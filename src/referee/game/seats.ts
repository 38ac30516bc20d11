import type { Reader, Transaction } from '../../store/types.js';
import type { Place } from '../documents/game.js';
import { type LiveGame, loadPlayer, savePlayer } from '../documents/player.js';
import type { Refusal } from './refusals.js';

const MOST_LIVE_GAMES = 10;

interface Placed {
  readonly id: string;
  readonly place: Place;
}

/** Seats a user in a game, unless they have one of its kind in the channel, or too many. */
export async function takeSeat(
  transaction: Transaction,
  { id, place }: Placed,
  userId: string,
  kind: 'solo' | 'duel',
): Promise<Refusal | undefined> {
  const player = await loadPlayer(transaction, place.guildId, userId);
  const seat: LiveGame = { gameId: id, channelId: place.channelId, solo: kind === 'solo' };
  const taken = player.live.find(({ channelId, solo }) => channelId === seat.channelId && solo === seat.solo);
  if (taken) return { refused: seat.solo ? 'busySolo' : 'busyDuel', gameId: taken.gameId };
  if (player.live.length >= MOST_LIVE_GAMES) return { refused: 'tooMany', live: player.live };
  savePlayer(transaction, { ...player, live: [...player.live, seat] });
  return undefined;
}

export async function freeSeats(
  transaction: Transaction,
  { id, place }: Placed,
  userIds: readonly (string | null | undefined)[],
): Promise<void> {
  const seated = await Promise.all(
    userIds.flatMap((userId) => (userId ? [loadPlayer(transaction, place.guildId, userId)] : [])),
  );
  for (const player of seated) {
    savePlayer(transaction, { ...player, live: player.live.filter(({ gameId }) => gameId !== id) });
  }
}

/** The game that a user means in a channel: their duel first, then their match against the computer. */
export async function findOwnGame(reader: Reader, place: Place, userId: string): Promise<string | undefined> {
  const { live } = await loadPlayer(reader, place.guildId, userId);
  const here = live.filter(({ channelId }) => channelId === place.channelId);
  return (here.find(({ solo }) => !solo) ?? here[0])?.gameId;
}
