import { SECOND } from '../../base/time.js';
import { type Game, games, loadGame } from '../documents/game.js';
import { JUST_ENDED } from '../documents/player.js';
import type { PublicGame } from '../game/public-game.js';
import type { Action, Referee } from '../game/referee.js';
import { timeOfId } from '../records/new-accounts.js';
import { kindOf } from './kinds.js';
import { findEntrant, groupsHere, invitations, lastEndedHere, ownGames } from './list-games.js';

// `/rps throw`, `/rps forfeit` and `/rps board` name no game, so these work out which one the user means.

/** A round against the computer costs little, and is followed by many more. */
const JUST_ENDED_FOR_SOLO = 30 * SECOND;
/** No more than these fit into one message: with a button each, and with a link each. */
const MOST_CHOICES = 10;
const MOST_LISTED = 20;

/** One of the user's games, as a list shows it. */
export interface ListedGame {
  readonly game: PublicGame;
  readonly messageId: string | null;
  readonly waitsForUser: boolean;
}

/** The one game that is meant, or else the games to choose from, which are none if the user has no game. */
export interface GameOrChoices {
  readonly game?: Game | undefined;
  readonly choices: readonly ListedGame[];
}

/** A typed move means a running game against people, then one against the computer, then a slow duel or a new group. */
export async function findGameForMove(referee: Referee, action: Action): Promise<GameOrChoices> {
  const { store } = referee;
  const [ownHere, groups, lastEnded] = await Promise.all([
    ownGamesHere(referee, action),
    groupsHere(store, action),
    lastEndedHere(store, action),
  ]);
  // A move that was typed while another game still ran was meant for that one.
  const endedGame =
    lastEnded &&
    lastEnded.at > action.sentAt + action.clockSkew &&
    (await store.get(games, lastEnded.gameId));
  if (endedGame) return { game: endedGame, choices: [] };

  const running = [
    ...ownHere.filter(isRunningWithPeople),
    ...groups.filter(({ group }) => group.stillIn.includes(action.userId)),
  ];
  if (running.length > 0) return oneOrAsk(referee, action, running);
  const solo = ownHere.find(isSolo);
  const [invited, entrant] = await Promise.all([
    invitations(store, action, 'here'),
    findEntrant(store, action),
  ]);
  const toJoin = solo ? [] : [...groups.filter(({ group }) => group.rounds === 0), ...invited.filter(isSlow)];
  const candidates = solo ? [solo] : [...toJoin, ...ownHere.filter(isSlow)];
  if (candidates.length === 0) return { game: ownHere[0], choices: [] };

  // A move is final. So the user is asked if it would bind them to a stake, or may have been meant for a game
  // that has just ended, has yet to begin, or has gone on without them.
  const hasJustEnded = (at: number | null | undefined): boolean =>
    referee.now() < (at ?? 0) + (solo ? JUST_ENDED_FOR_SOLO : JUST_ENDED);
  const mayMeanOther =
    (lastEnded !== undefined &&
      hasJustEnded(lastEnded.at) &&
      candidates.some((game) => startedBefore(game, lastEnded.at))) ||
    (entrant !== undefined &&
      entrant.arenaPhase !== 'booked' &&
      (entrant.endedAt === null || hasJustEnded(entrant.endedAt))) ||
    (candidates.some(isSlow) &&
      ([...ownHere, ...invited].some((game) => !isSlow(game)) ||
        groups.some(({ playerIds }) => playerIds.includes(action.userId))));
  const hasStake = toJoin.some((game) => kindOf(game).hasOthersStake?.(game, action.userId));
  return hasStake || mayMeanOther ? ask(referee, action, candidates) : oneOrAsk(referee, action, candidates);
}

/** Giving up cannot be undone, so the user is asked whenever they could mean another game, and for any slow duel. */
export async function findGameToForfeit(referee: Referee, action: Action): Promise<GameOrChoices> {
  const [ownHere, invited, lastEnded] = await Promise.all([
    ownGamesHere(referee, action),
    invitations(referee.store, action, 'here'),
    lastEndedHere(referee.store, action),
  ]);
  const running = ownHere.filter(isRunningWithPeople);
  if (running.length > 0) return oneOrAsk(referee, action, running);

  const [only] = ownHere;
  // A game that was started after the other had ended is the one that is meant.
  const otherJustEnded =
    only?.phase === 'playing' &&
    lastEnded &&
    referee.now() < lastEnded.at + JUST_ENDED &&
    startedBefore(only, lastEnded.at);
  const isSure = only && ownHere.length + invited.length === 1 && !otherJustEnded && !isSlow(only);
  return isSure ? { game: only, choices: [] } : ask(referee, action, [...invited, ...ownHere]);
}

/** The board of the user's own game in the channel, or of a challenge there that waits for them. */
export async function findOwnBoard(referee: Referee, action: Action): Promise<GameOrChoices> {
  const { store } = referee;
  const { userId } = action;
  const [own, invited, groups, entrant] = await Promise.all([
    ownGamesHere(referee, action),
    invitations(store, action, 'here'),
    groupsHere(store, action),
    findEntrant(store, action),
  ]);
  const all = [...own, ...invited];
  const live = all.filter((game) => !isSlow(game));
  const group = groups.find(({ group, hostId, playerIds }) =>
    (group.rounds === 0 ? [hostId, ...playerIds] : group.stillIn).includes(userId),
  );
  const meant = live.find((game) => !isSolo(game)) ?? live[0] ?? group;
  if (meant && meant.id !== entrant?.id) return { game: meant, choices: [] };
  if (entrant?.endedAt !== null || (!meant && all.length > 0)) return oneOrAsk(referee, action, all);
  // Between matches the host gets the arena's own board, which has Cancel as well as the way back.
  const arena = await loadGame(store, 'arena', entrant.arenaId);
  return { game: arena?.hostId === userId && !entrant.match ? arena : entrant, choices: [] };
}

/** The user's games anywhere in the server, with those that wait for them first. */
export async function listOwnGames(referee: Referee, action: Action): Promise<ListedGame[]> {
  const [own, invited] = await Promise.all([
    ownGames(referee.store, action, 'server'),
    invitations(referee.store, action, 'server'),
  ]);
  return [...own, ...invited]
    .slice(0, MOST_LISTED)
    .map((game) => toListed(referee, action, game))
    .sort((a, b) => Number(b.waitsForUser) - Number(a.waitsForUser));
}

/** A player between two matches of an arena is still playing it, unless they have paused. */
async function ownGamesHere({ store, now }: Referee, action: Action): Promise<Game[]> {
  const [own, entrant] = await Promise.all([ownGames(store, action, 'here'), findEntrant(store, action)]);
  const isActive =
    entrant?.endedAt === null && (entrant.match !== null || (!entrant.isPaused && now() >= entrant.startsAt));
  const soloLast = own.toSorted((a, b) => Number(isSolo(a)) - Number(isSolo(b)));
  return isActive ? [entrant, ...soloLast] : soloLast;
}

/** A game has the id of the interaction that started it. */
function startedBefore({ id, clockSkew }: Game, time: number): boolean {
  return timeOfId(id) + clockSkew <= time;
}

function isRunningWithPeople(game: Game): boolean {
  return kindOf(game).pace(game) === 'live' && game.phase !== 'challenge' && game.phase !== 'lobby';
}

function isSolo(game: Game): boolean {
  return kindOf(game).pace(game) === 'solo';
}

function isSlow(game: Game): boolean {
  return kindOf(game).pace(game) === 'slow';
}

function oneOrAsk(referee: Referee, action: Action, candidates: readonly Game[]): GameOrChoices {
  const [only, second] = candidates;
  return only && !second ? { game: only, choices: [] } : ask(referee, action, candidates);
}

function ask(referee: Referee, action: Action, candidates: readonly Game[]): GameOrChoices {
  return { choices: candidates.slice(0, MOST_CHOICES).map((game) => toListed(referee, action, game)) };
}

function toListed(referee: Referee, { userId }: Action, game: Game): ListedGame {
  const kind = kindOf(game);
  const waitsForUser = kind.idlePlayers(game).some((idle) => idle.userId === userId);
  return { game: kind.toPublic(referee, game), messageId: game.board?.messageId ?? null, waitsForUser };
}
