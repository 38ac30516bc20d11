import { HOUR } from '../../base/time.js';
import { createBracket, FEWEST_ENTRANTS, MOST_ENTRANTS } from '../../rules/bracket.js';
import { START_RATING } from '../../rules/rating.js';
import type { Tournament } from '../documents/game.js';
import type { Action, Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { freeSeats, takeSeat } from '../game/seats.js';
import { agreeTerms, type GameOptions } from '../game/terms.js';
import { type Change, createGame, type GameTransaction, type GameUpdate } from '../game/transaction.js';
import { loadThisSeason } from '../records/results.js';
import { closeTournament, freshDuel, stillIn } from './tournaments.js';

const LOBBY_LIFE = HOUR;
const DEFAULT_TURN_SECONDS = 60;

export const LOBBY_CHOICES = ['join', 'leave', 'start', 'cancel'] as const;
export type LobbyChoice = (typeof LOBBY_CHOICES)[number];

export function openLobby(
  referee: Referee,
  action: Action,
  wishes: GameOptions,
): Promise<GameUpdate | Refusal> {
  const turnSeconds = wishes.turnSeconds ?? DEFAULT_TURN_SECONDS;
  return createGame(referee, action, async (table) => {
    const [{ points, variant, common }, refusal] = await Promise.all([
      agreeTerms(table, action, { ...wishes, turnSeconds }),
      takeSeat(table.transaction, action, action.userId, 'duel'),
    ]);
    if (refusal) return refusal;
    const game: Tournament = {
      ...common,
      kind: 'tournament',
      phase: 'lobby',
      hostId: action.userId,
      entrants: [action.userId],
      points,
      variant,
      closesAt: table.now + LOBBY_LIFE,
      bracket: { stages: [], left: [] },
    };
    return { game };
  });
}

export async function chooseInLobby(
  table: GameTransaction,
  game: Tournament,
  { userId, manager }: Action,
  choice: LobbyChoice,
): Promise<Change | Refusal> {
  const started = game.phase !== 'lobby';
  if (choice === 'join' || choice === 'leave') {
    // Only a board that missed the start still has these buttons.
    if (started) return { game };
    return choice === 'join' ? join(table, game, userId) : leaveLobby(table, game, userId);
  }

  if (choice === 'cancel' && started && !manager) return { refused: 'managerOnly' };
  if (!manager && userId !== game.hostId) return { refused: 'hostOnly' };
  if (choice === 'cancel') return { game: await closeTournament(table, game, 'cancelled') };
  return started ? { game } : start(table, game);
}

export async function leaveLobby(
  table: GameTransaction,
  game: Tournament,
  userId: string,
): Promise<Change | Refusal> {
  if (!game.entrants.includes(userId)) return { refused: 'notEntered' };
  await freeSeats(table.transaction, game, [userId]);
  return { game: { ...game, entrants: game.entrants.filter((entrant) => entrant !== userId) } };
}

async function join(table: GameTransaction, game: Tournament, userId: string): Promise<Change | Refusal> {
  if (game.entrants.includes(userId)) return { refused: 'alreadyEntered' };
  if (game.entrants.length >= MOST_ENTRANTS) return { refused: 'lobbyFull', limit: MOST_ENTRANTS };
  const refusal = await takeSeat(table.transaction, game, userId, 'duel');
  return refusal ?? { game: { ...game, entrants: [...game.entrants, userId] } };
}

async function start(table: GameTransaction, game: Tournament): Promise<Change | Refusal> {
  if (game.entrants.length < FEWEST_ENTRANTS) return { refused: 'tooFew', limit: FEWEST_ENTRANTS };
  const players = await Promise.all(
    stillIn(game).map((userId) => loadThisSeason(table.transaction, game.place.guildId, userId)),
  );
  // The sort is stable, so equal ratings are seeded in order of joining.
  const entrants = players
    .toSorted((a, b) => (b.rating?.value ?? START_RATING) - (a.rating?.value ?? START_RATING))
    .map(({ userId }) => userId);
  const bracket = createBracket(entrants.length, freshDuel(table, game));
  return { game: { ...game, phase: 'playing', entrants, bracket }, call: entrants };
}
