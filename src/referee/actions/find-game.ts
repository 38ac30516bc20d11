// `/rps throw`, `/rps forfeit` and `/rps board` name no game, so these work out which one the user means.
import { MINUTE } from '../../base/time.js';
import type { Variant } from '../../rules/variants.js';
import type { Store } from '../../store/types.js';
import { type Game, games } from '../documents/game.js';
import { invitationIndex } from '../documents/match.js';
import { type LiveGame, loadPlayer } from '../documents/player.js';
import { tournamentIndex } from '../documents/tournament.js';
import type { PublicGame } from '../game/public-game.js';
import type { Action, Referee } from '../game/referee.js';
import { kindOf } from './kinds.js';

/** For this long after one game has ended, its player may not have noticed. */
const JUST_ENDED = 15 * MINUTE;
const MOST_INVITATIONS = 10;

interface OwnGame extends LiveGame {
  readonly game: Game;
}

/** The game that a typed move is for. A game that has not begun comes last, since it takes no moves. */
export async function findGameForMove({ store }: Referee, action: Action): Promise<Game | undefined> {
  const own = await ownGamesHere(store, action);
  const meant = own.find(({ game }) => game.phase === 'playing') ?? own[0];
  const ended = meant?.otherEnded;
  // A move that was typed while the other game still ran was meant for that one.
  const wasForOther = ended && ended.at >= action.sentAt + action.clockSkew;
  return (wasForOther && (await store.get(games, ended.gameId))) || meant?.game;
}

/** The game to give up, or the games to ask about if the user could mean another. */
export async function findGameToForfeit(referee: Referee, action: Action): Promise<string | PublicGame[]> {
  const own = await ownGamesHere(referee.store, action);
  const [first] = own;
  if (!first) return [];
  const otherJustEnded = first.otherEnded !== null && referee.now() < first.otherEnded.at + JUST_ENDED;
  const isInDuel = !first.solo && first.game.phase === 'playing';
  if (isInDuel || (own.length === 1 && !(first.solo && otherJustEnded))) return first.gameId;
  return own.map(({ game }) => kindOf(game).toPublic(referee, game));
}

/** The board to show: the user's own game, a challenge that waits for them, or the channel's tournament. */
export async function findBoard(
  { store }: Referee,
  action: Action,
): Promise<{ gameId: string; isOwn: boolean } | undefined> {
  const { place, userId } = action;
  const [own, invitations] = await Promise.all([
    ownGamesHere(store, action),
    listedGames(store, invitationIndex(place.guildId, userId), MOST_INVITATIONS),
  ]);
  const invitation = invitations.find((game) => game.place.channelId === place.channelId);
  const gameId = own.find(({ solo }) => !solo)?.gameId ?? invitation?.id ?? own[0]?.gameId;
  if (gameId) return { gameId, isOwn: true };
  const [tournament] = await listedGames(store, tournamentIndex(place.channelId), 1);
  return tournament && { gameId: tournament.id, isOwn: false };
}

export function variantOf(game: Game): Variant {
  return kindOf(game).variant(game);
}

/** The user's live games in this channel, with their match against the computer last. */
async function ownGamesHere(store: Store, { place, userId }: Action): Promise<OwnGame[]> {
  const { live } = await loadPlayer(store, place.guildId, userId);
  const here = live.filter(({ channelId }) => channelId === place.channelId);
  const found = await Promise.all(
    here.map(async (entry) => {
      const game = await store.get(games, entry.gameId);
      if (!game) store.reportMissing(games, entry.gameId);
      return game ? [{ ...entry, game }] : [];
    }),
  );
  return found.flat().sort((a, b) => Number(a.solo) - Number(b.solo));
}

/** The newest live games in an index. An entry whose game is lost is removed, so that it hides no other. */
async function listedGames(store: Store, index: string, limit: number): Promise<Game[]> {
  const rows = await store.range(index, { limit, descending: true });
  const found = await Promise.all(
    rows.map(async ({ member }) => {
      const game = await store.get(games, member);
      if (!game) await store.removeStaleEntry(index, member, games, member);
      return game ? [game] : [];
    }),
  );
  return found.flat();
}
