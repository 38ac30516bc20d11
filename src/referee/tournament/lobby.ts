import { HOUR } from '../../base/time.js';
import { createBracket, FEWEST_ENTRANTS, MOST_ENTRANTS } from '../../rules/bracket.js';
import { START_RATING } from '../../rules/rating.js';
import type { Tournament } from '../documents/tournament.js';
import type { Change, GameTransaction } from '../game/commit.js';
import { addLiveGame, removeLiveGame } from '../game/live-games.js';
import { queueNews } from '../game/outbox.js';
import type { Action } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { type GameOptions, refuseUnlessInCharge, resolveTerms } from '../game/terms.js';
import { isNewAccount } from '../records/new-accounts.js';
import { loadThisSeason } from '../records/results.js';
import { freshDuel, stillIn } from './bouts.js';

const LOBBY_LIFE = HOUR;
const DEFAULT_TURN_SECONDS = 60;

export const LOBBY_CHOICES = ['join', 'leave', 'start', 'cancel'] as const;
export type LobbyChoice = (typeof LOBBY_CHOICES)[number];

export async function newLobby(
  tx: GameTransaction,
  action: Action,
  options: GameOptions,
): Promise<Change<Tournament> | Refusal> {
  if (action.place.guildId === null) return { refused: 'serverOnly' };
  if (action.audience !== 'channel') return { refused: action.audience };
  const [{ points, variant, fields }, refusal] = await Promise.all([
    resolveTerms(tx, action, { ...options, turnSeconds: options.turnSeconds ?? DEFAULT_TURN_SECONDS }),
    addLiveGame(tx, action, action.userId, 'duel'),
  ]);
  if (refusal) return refusal;
  const game: Tournament = {
    ...fields,
    kind: 'tournament',
    phase: 'lobby',
    hostId: action.userId,
    entrants: [action.userId],
    points,
    variant,
    closesAt: tx.now + LOBBY_LIFE,
    bracket: { stages: [], left: [] },
    cancelledBy: null,
    bannedSeeds: [],
    hadTooFewForTitle: false,
  };
  return { game };
}

export async function chooseInLobby(
  tx: GameTransaction,
  game: Tournament,
  action: Action,
  choice: Exclude<LobbyChoice, 'cancel'>,
): Promise<Change<Tournament> | Refusal> {
  const { userId } = action;
  // Only a board that missed the start still has the other buttons, and the press brings it up to date.
  if (game.phase !== 'lobby') return { game };
  if (choice === 'start') return refuseUnlessInCharge(game, action) ?? start(tx, game);
  return choice === 'join' ? join(tx, game, userId) : leaveLobby(tx, game, userId);
}

export async function leaveLobby(
  tx: GameTransaction,
  game: Tournament,
  userId: string,
): Promise<Change<Tournament> | Refusal> {
  if (!game.entrants.includes(userId)) return { refused: 'notEntered' };
  await removeLiveGame(tx, game, [userId]);
  return { game: { ...game, entrants: game.entrants.filter((entrant) => entrant !== userId) } };
}

async function join(
  tx: GameTransaction,
  game: Tournament,
  userId: string,
): Promise<Change<Tournament> | Refusal> {
  if (game.entrants.includes(userId)) return { refused: 'alreadyEntered' };
  if (game.entrants.length >= MOST_ENTRANTS) return { refused: 'lobbyFull', limit: MOST_ENTRANTS };
  const refusal = await addLiveGame(tx, game, userId, 'duel');
  const entrants = [...game.entrants, userId];
  return refusal ?? { game: { ...game, hostId: game.hostId ?? userId, entrants } };
}

async function start(tx: GameTransaction, game: Tournament): Promise<Change<Tournament> | Refusal> {
  if (game.entrants.length < FEWEST_ENTRANTS) return { refused: 'tooFew', limit: FEWEST_ENTRANTS };
  const players = await Promise.all(
    stillIn(game).map((userId) => loadThisSeason(tx, game.place.guildId, userId)),
  );
  // The sort is stable, so equal ratings are seeded in order of joining.
  const entrants = players
    .toSorted((a, b) => (b.rating?.value ?? START_RATING) - (a.rating?.value ?? START_RATING))
    .map(({ userId }) => userId);
  const bracket = createBracket(entrants.length, freshDuel(tx, game));
  // This is settled now, since an erasure would later hide how old an account was.
  const hadTooFewForTitle =
    entrants.filter((userId) => !isNewAccount(userId, tx.now)).length < FEWEST_ENTRANTS;
  await queueNews(tx, game, 'round', entrants);
  return { game: { ...game, phase: 'playing', entrants, bracket, hadTooFewForTitle } };
}
