// Where each kind of game is listed, for a command that names none.
import type { Store } from '../../store/types.js';
import { bookings } from '../documents/arena.js';
import { type Entrant, entrantId } from '../documents/entrant.js';
import { type Game, games, isOfKind, loadGame } from '../documents/game.js';
import { type GroupGame, groupIndex } from '../documents/group.js';
import { invitationIndex } from '../documents/match.js';
import { type EndedGame, loadPlayer } from '../documents/player.js';
import { tournamentIndex } from '../documents/tournament.js';
import type { Action } from '../game/referee.js';

/** Other people decide how long these indexes grow, so only this much of one is read. */
const MOST_READ = 50;

type Where = 'here' | 'server';

/** The matches and tournaments that the user plays in. */
export async function ownGames(store: Store, { place, userId }: Action, where: Where): Promise<Game[]> {
  const { live } = await loadPlayer(store, place.guildId, userId);
  const wanted = live.filter(
    ({ channelId, slot }) => slot !== 'group' && (where === 'server' || channelId === place.channelId),
  );
  const found = await Promise.all(
    wanted.map(async ({ gameId }) => {
      const game = await store.get(games, gameId);
      if (!game) store.reportMissing(games, gameId);
      return game?.endedAt === null ? [game] : [];
    }),
  );
  return found.flat();
}

export async function lastEndedHere(store: Store, { place, userId }: Action): Promise<EndedGame | undefined> {
  const { lastEnded } = await loadPlayer(store, place.guildId, userId);
  return lastEnded?.find(({ channelId }) => channelId === place.channelId);
}

/** The challenges that wait for the user. The soonest deadline comes first, so slow ones never hide a live one. */
export async function invitations(store: Store, { place, userId }: Action, where: Where): Promise<Game[]> {
  const found = await listedGames(store, invitationIndex(place.guildId, userId), { descending: false });
  return found.filter((game) => where === 'server' || game.place.channelId === place.channelId);
}

export async function groupsHere(store: Store, { place }: Action): Promise<GroupGame[]> {
  return (await listedGames(store, groupIndex(place.channelId))).filter((game) => isOfKind(game, 'group'));
}

/** The user's part in the channel's latest arena. */
export async function findEntrant(store: Store, { place, userId }: Action): Promise<Entrant | undefined> {
  const booking = await store.get(bookings, place.channelId);
  return booking && loadGame(store, 'entrant', entrantId(booking.arenaId, userId));
}

/** The channel's newest game that anyone may look at. */
export async function findChannelGame(store: Store, action: Action): Promise<Game | undefined> {
  const { channelId } = action.place;
  const [groups, tournaments, booking] = await Promise.all([
    groupsHere(store, action),
    listedGames(store, tournamentIndex(channelId)),
    store.get(bookings, channelId),
  ]);
  const arena = booking && (await store.get(games, booking.arenaId));
  return [...groups, ...tournaments, ...(arena?.endedAt === null ? [arena] : [])].sort((a, b) =>
    Number(BigInt(b.id) - BigInt(a.id)),
  )[0];
}

/** An entry whose game is lost is removed, so that it hides no other. */
async function listedGames(store: Store, index: string, { descending = true } = {}): Promise<Game[]> {
  const rows = await store.range(index, { limit: MOST_READ, descending });
  const found = await Promise.all(
    rows.map(async ({ member }) => {
      const game = await store.get(games, member);
      if (!game) await store.removeStaleEntry(index, { member }, games, member);
      return game ? [game] : [];
    }),
  );
  return found.flat();
}
