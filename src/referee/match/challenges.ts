import { MINUTE } from '../../base/time.js';
import { createDuel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import { games } from '../documents/game.js';
import type { MatchGame } from '../documents/match.js';
import { loadPlayer } from '../documents/player.js';
import { loadServer } from '../documents/server.js';
import { addLiveGame, removeLiveGame } from '../game/live-games.js';
import type { Action } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { type GameOptions, resolveTerms } from '../game/terms.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { nextTurn } from '../game/turns.js';
import { countUnplayed, PING_COOLDOWN, refuseIfManyUnplayed, setPingCooldown } from './challenge-limits.js';

/** A server's short turn is meant for moves. Noticing a challenge takes longer. */
const SHORTEST_CHALLENGE = MINUTE;

export const ANSWERS = ['accept', 'decline', 'withdraw'] as const;
export type Answer = (typeof ANSWERS)[number];

/** With no opponent, the challenge is open to anyone. */
export async function newChallenge(
  tx: GameTransaction,
  action: Action,
  opponentId: string | null,
  options: GameOptions,
): Promise<Change<MatchGame> | Refusal> {
  if (action.audience !== 'channel') return { refused: action.audience };
  if (opponentId === action.userId) return { refused: 'self' };
  const [{ points, variant, fields }, { settings }, theirs, limited] = await Promise.all([
    resolveTerms(tx, action, options),
    loadServer(tx, action.place.guildId),
    opponentId === null ? undefined : challengeFrom(tx, action, opponentId),
    refuseIfManyUnplayed(tx, action),
  ]);
  if (theirs) return { refused: 'challengedFirst', gameId: theirs.id, agrees: agreesWith(theirs, options) };
  const refusal = limited ?? (await addLiveGame(tx, action, action.userId, 'duel'));
  if (refusal) return refusal;

  const turn = nextTurn(tx, fields);
  const deadline = Math.max(turn.deadline, settings.turnSeconds === null ? 0 : tx.now + SHORTEST_CHALLENGE);
  const game: MatchGame = {
    kind: 'match',
    phase: 'challenge',
    challengerId: action.userId,
    opponentId,
    computer: null,
    // A challenge that lapses is nobody's loss, so it counts as shown.
    duel: createDuel(createMatch(points, variant), {
      ...turn,
      deadline,
      remindAt: null,
      shown: [true, true],
    }),
    ratings: null,
    ...fields,
  };
  // The cooldown starts at once, so that a challenger cannot ping someone once in every channel.
  if (await setPingCooldown(tx, game, deadline + PING_COOLDOWN)) return { game, notice: 'notPinged' };
  return { game, pings: opponentId === null ? undefined : [opponentId] };
}

export async function applyAnswer(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
  answer: Answer,
): Promise<Change<MatchGame> | Refusal> {
  const isChallenger = userId === game.challengerId;
  const isInvited = userId === game.opponentId;
  if (game.phase !== 'challenge') return isChallenger || isInvited ? { game } : { refused: 'taken' };

  if (isChallenger) {
    if (answer === 'accept') return { refused: 'ownChallenge' };
    return { game: await closeChallenge(tx, game, 'withdrawn') };
  }
  if (answer === 'withdraw') return { refused: 'notChallenger' };
  if (answer === 'accept' && (isInvited || game.opponentId === null)) return accept(tx, game, userId);
  return isInvited ? { game: await closeChallenge(tx, game, 'declined') } : { refused: 'notInvited' };
}

export async function closeChallenge(
  tx: GameTransaction,
  game: MatchGame,
  phase: 'declined' | 'withdrawn' | 'lapsed',
): Promise<MatchGame> {
  await Promise.all([
    removeLiveGame(tx, game, [game.challengerId]),
    setPingCooldown(tx, game, tx.now + PING_COOLDOWN),
    countUnplayed(tx, game.challengerId),
  ]);
  return { ...game, phase, endedAt: tx.now };
}

/** Takes back a challenge that was never shown. Its ping was not sent either, so the next one may be. */
export async function retractChallenge(
  tx: GameTransaction,
  game: MatchGame,
  wouldHavePinged: boolean,
): Promise<MatchGame> {
  await removeLiveGame(tx, game, [game.challengerId]);
  if (wouldHavePinged) await setPingCooldown(tx, game, null);
  return { ...game, phase: 'withdrawn', endedAt: tx.now };
}

async function accept(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
): Promise<Change<MatchGame> | Refusal> {
  const refusal = await addLiveGame(tx, game, userId, 'duel');
  if (refusal) return refusal;
  await setPingCooldown(tx, game, null);
  const duel = { ...game.duel, turn: nextTurn(tx, game) };
  return { game: { ...game, phase: 'playing', opponentId: userId, duel } };
}

/** The other person's challenge in this channel, if the actor could accept it. */
async function challengeFrom(
  tx: GameTransaction,
  { place, userId }: Action,
  otherId: string,
): Promise<MatchGame | undefined> {
  const { live } = await loadPlayer(tx, place.guildId, otherId);
  const here = live.filter(({ channelId, solo }) => channelId === place.channelId && !solo);
  return (await Promise.all(here.map(({ gameId }) => tx.get(games, gameId))))
    .filter((game) => game?.phase === 'challenge')
    .filter((game) => game?.kind === 'match')
    .find(({ opponentId }) => opponentId === userId || opponentId === null);
}

/** True if the options ask for nothing that differs from the challenge. */
function agreesWith(
  { duel: { match } }: MatchGame,
  { points = match.points, variant = match.variant }: GameOptions,
): boolean {
  return points === match.points && variant === match.variant;
}
