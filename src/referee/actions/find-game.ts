// `/rps throw`, `/rps forfeit` and `/rps board` name no game, so these work out which one the user means.

import { MINUTE } from '../../base/time.js';
import type { Variant } from '../../rules/variants.js';
import type { Store } from '../../store/types.js';
import { bookings } from '../documents/arena.js';
import { entrantId } from '../documents/entrant.js';
import { type Game, games, usersNamedIn } from '../documents/game.js';
import { groupIndex } from '../documents/group.js';
import { invitationIndex } from '../documents/match.js';
import { type LiveGame, loadPlayer } from '../documents/player.js';
import { tournamentIndex } from '../documents/tournament.js';
import type { PublicGame } from '../game/public-game.js';
import type { Action, Referee } from '../game/referee.js';
import { kindOf } from './kinds.js';

/** For this long after one game has ended, its player may not have noticed. */
const JUST_ENDED = 15 * MINUTE;
/** With ten live games as well, this many still fit into one message. */
const MOST_LISTED = 10;

/** One of the user's games, as a list shows it. */
export interface ListedGame {
  readonly game: PublicGame;
  readonly messageId: string | null;
  readonly waitsForUser: boolean;
}

/** The one game that is meant, or else the games to choose from, which are none if the user has no game. */
export type GameOrChoices = Game | ListedGame[];

interface OwnGame extends Partial<Pick<LiveGame, 'otherEnded'>> {
  readonly game: Game;
}

/** A typed move means a live game that has begun, before a group to join or a slow duel. */
export async function findGameForMove(referee: Referee, action: Action): Promise<GameOrChoices> {
  const { store } = referee;
  const own = await ownGames(store, action, 'here');
  const playing = own.find(({ game }) => game.phase === 'playing' && !isSlowDuel(game));
  const ended = (playing ?? own[0])?.otherEnded;
  // A move that was typed while the other game still ran was meant for that one.
  const other =
    ended && ended.at >= action.sentAt + action.clockSkew && (await store.get(games, ended.gameId));
  if (other || playing) return other || playing?.game || [];

  const groups = await listedGames(store, groupIndex(action.place.channelId));
  const stillIn = groups.find((game) => game.kind === 'group' && game.group.stillIn.includes(action.userId));
  if (stillIn) return stillIn;

  // A first throw joins a group for good, stake and all, so the user is asked if they could mean another game.
  const joinable = groups.filter((game) => game.kind === 'group' && game.group.rounds === 0);
  const slow = [...own.map(({ game }) => game), ...(await invitations(store, action, 'here'))].filter(
    isSlowDuel,
  );
  const candidates = [...joinable, ...slow];
  return candidates.length > 0 ? oneOrAsk(referee, action, candidates) : (own[0]?.game ?? []);
}

/** Giving up cannot be undone, so the user is asked whenever they could mean another game. */
export async function findGameToForfeit(referee: Referee, action: Action): Promise<GameOrChoices> {
  const own = await ownGames(referee.store, action, 'here');
  const live = own.filter(({ game }) => !isSlowDuel(game));
  const [first, second] = live.length > 0 ? live : own;
  if (!first) return [];
  const isAgainstPeople = live.length > 0 && !isSolo(first.game);
  const otherJustEnded = first.otherEnded && referee.now() < first.otherEnded.at + JUST_ENDED;
  const isClear = isAgainstPeople ? first.game.phase === 'playing' || !second : !second && !otherJustEnded;
  return isClear ? first.game : own.map(({ game }) => toListed(referee, action, game));
}

/** The board of the user's own game in the channel, or of a challenge there that waits for them. */
export async function findOwnBoard(referee: Referee, action: Action): Promise<GameOrChoices> {
  const [own, invited, groups] = await Promise.all([
    ownGames(referee.store, action, 'here'),
    invitations(referee.store, action, 'here'),
    listedGames(referee.store, groupIndex(action.place.channelId)),
  ]);
  const group = groups.find((game) => usersNamedIn(game).has(action.userId));
  const all = [...own.map(({ game }) => game), ...invited];
  const live = all.filter((game) => !isSlowDuel(game));
  return live.find((game) => !isSolo(game)) ?? live[0] ?? group ?? oneOrAsk(referee, action, all);
}

/** The channel's newest game that anyone may look at. */
export async function findChannelGame({ store }: Referee, { place }: Action): Promise<Game | undefined> {
  const lists = await Promise.all(
    [groupIndex, tournamentIndex].map((index) => listedGames(store, index(place.channelId))),
  );
  const booking = await store.get(bookings, place.channelId);
  const arena = booking && (await store.get(games, booking.arenaId));
  return [...lists.flat(), ...(arena?.endedAt === null ? [arena] : [])].sort((a, b) =>
    Number(BigInt(b.id) - BigInt(a.id)),
  )[0];
}

/** The user's games anywhere in the server, with those that wait for them first. */
export async function listOwnGames(referee: Referee, action: Action): Promise<ListedGame[]> {
  const [own, invited] = await Promise.all([
    ownGames(referee.store, action, 'server'),
    invitations(referee.store, action, 'server'),
  ]);
  return [...own.map(({ game }) => game), ...invited]
    .map((game) => toListed(referee, action, game))
    .sort((a, b) => Number(b.waitsForUser) - Number(a.waitsForUser));
}

export function variantOf(game: Game): Variant {
  return kindOf(game).variant(game);
}

function isSlowDuel(game: Game): boolean {
  return game.kind === 'match' && game.slow !== null;
}

function isSolo(game: Game): boolean {
  return kindOf(game).playedAs(game) === 'solo';
}

function oneOrAsk(referee: Referee, action: Action, candidates: readonly Game[]): GameOrChoices {
  const [only, second] = candidates;
  return only && !second
    ? only
    : candidates.slice(0, MOST_LISTED).map((game) => toListed(referee, action, game));
}

function toListed(referee: Referee, { userId }: Action, game: Game): ListedGame {
  const kind = kindOf(game);
  const waitsForUser = kind.idlePlayers(game).some((idle) => idle.userId === userId);
  return { game: kind.toPublic(referee, game), messageId: game.board?.messageId ?? null, waitsForUser };
}

/** The games that the user plays in, with their matches against the computer last. */
async function ownGames(store: Store, action: Action, where: 'here' | 'server'): Promise<OwnGame[]> {
  const { place, userId } = action;
  const { live } = await loadPlayer(store, place.guildId, userId);
  const wanted = live.filter(
    ({ channelId, slot }) => slot !== 'group' && (where === 'server' || channelId === place.channelId),
  );
  const found = await Promise.all(
    wanted.map(async ({ gameId, otherEnded }) => {
      const game = await store.get(games, gameId);
      if (!game) store.reportMissing(games, gameId);
      return game?.endedAt === null ? [{ game, otherEnded }] : [];
    }),
  );
  const entrant = where === 'here' ? await findEntrant(store, action) : undefined;
  const inArena = entrant?.phase === 'playing' ? [{ game: entrant }] : [];
  return [...inArena, ...found.flat()].sort((a, b) => Number(isSolo(a.game)) - Number(isSolo(b.game)));
}

/** The user's part in the channel's arena. */
export async function findEntrant(store: Store, { place, userId }: Action): Promise<Game | undefined> {
  const booking = await store.get(bookings, place.channelId);
  const entrant = booking && (await store.get(games, entrantId(booking.arenaId, userId)));
  return entrant?.endedAt === null ? entrant : undefined;
}

async function invitations(
  store: Store,
  { place, userId }: Action,
  where: 'here' | 'server',
): Promise<Game[]> {
  // The soonest deadlines come first, so that slow challenges never crowd out a live one.
  const found = await listedGames(store, invitationIndex(place.guildId, userId), { descending: false });
  return found.filter((game) => where === 'server' || game.place.channelId === place.channelId);
}

/** The latest live games in an index. An entry whose game is lost is removed, so that it hides no other. */
async function listedGames(store: Store, index: string, { descending = true } = {}): Promise<Game[]> {
  const rows = await store.range(index, { limit: MOST_LISTED, descending });
  const found = await Promise.all(
    rows.map(async ({ member }) => {
      const game = await store.get(games, member);
      if (!game) await store.removeStaleEntry(index, member, games, member);
      return game ? [game] : [];
    }),
  );
  return found.flat();
}
