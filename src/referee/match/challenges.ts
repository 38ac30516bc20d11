import { isDeepStrictEqual } from 'node:util';
import { MINUTE } from '../../base/time.js';
import { createDuel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import { isBanned } from '../documents/ban.js';
import { hashedId } from '../documents/fields.js';
import { loadGames } from '../documents/game.js';
import { unplayedChallenges } from '../documents/limits.js';
import type { MatchGame } from '../documents/match.js';
import { loadPlayer } from '../documents/player.js';
import { loadServer } from '../documents/server.js';
import type { Change, GameTransaction } from '../game/commit.js';
import { addLiveGame, changeSlot, removeLiveGame } from '../game/live-games.js';
import type { Action } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { type GameOptions, resolveTerms } from '../game/terms.js';
import { nextTurn } from '../game/turns.js';
import { mustAskHost, newHostFields, parseData, queueOnEnd, startAsking } from './host.js';
import { pingResult, setPingCooldown } from './pings.js';
import { afterSlowMove, isSlow, SLOW_CHALLENGE_LIFE } from './slow.js';

/** A server's short turn is meant for moves. Noticing a challenge takes longer. */
const SHORTEST_CHALLENGE = MINUTE;
const MOST_UNPLAYED = 5;
const UNPLAYED_COUNTS_FOR = 10 * MINUTE;

export const ANSWERS = ['accept', 'decline', 'withdraw'] as const;
export type Answer = (typeof ANSWERS)[number];

/** The opponent's own challenge is waiting. `invite` turns to that one, so no player is told of this refusal. */
interface ChallengedFirst {
  readonly refused: 'challengedFirst';
  readonly gameId: string;
  /** True if its terms are those that were asked for. */
  readonly agrees: boolean;
}

export interface ChallengeOptions extends GameOptions {
  /** Set while Discord lets the opponent only read. */
  readonly opponentTimedOutUntil?: number | undefined;
}

/** With no opponent, the challenge is open to anyone. */
export async function newChallenge(
  tx: GameTransaction,
  action: Action,
  opponentId: string | null,
  options: ChallengeOptions,
): Promise<Change<MatchGame> | Refusal | ChallengedFirst> {
  if (action.audience !== 'channel') return { refused: action.audience };
  if (opponentId === action.userId) return { refused: 'self' };
  const [{ points, variant, pace, stake, fields }, { settings }, theirs, limited, isOpponentBanned] =
    await Promise.all([
      resolveTerms(tx, action, options),
      loadServer(tx, action.place.guildId),
      opponentId === null ? [] : challengesFrom(tx, action, opponentId),
      refuseIfManyUnplayed(tx, action),
      opponentId !== null && isBanned(tx, action.place.guildId, opponentId),
    ]);
  if (isOpponentBanned) return { refused: 'opponentBanned' };
  const isSlowPace = pace === 'slow';
  const mustAnswerBy = action.sentAt + (isSlowPace ? SLOW_CHALLENGE_LIFE : 0);
  if ((options.opponentTimedOutUntil ?? 0) > mustAnswerBy) return { refused: 'timedOut' };
  const first = theirs.find((challenge) => isSlow(challenge) === isSlowPace);
  if (first) return { refused: 'challengedFirst', gameId: first.id, agrees: agreesWith(first, options) };
  const refusal =
    limited ??
    (await addLiveGame(tx, action, action.userId, isSlowPace ? `slow:${opponentId ?? 'open'}` : 'duel'));
  if (refusal) return refusal;

  const turn = nextTurn(tx, fields);
  const liveDeadline = Math.max(
    turn.deadline,
    settings.turnSeconds === null ? 0 : tx.now + SHORTEST_CHALLENGE,
  );
  const deadline = isSlowPace ? tx.now + SLOW_CHALLENGE_LIFE : liveDeadline;
  const game: MatchGame = {
    kind: 'match',
    phase: 'challenge',
    challengerId: action.userId,
    opponentId,
    computer: null,
    slow: isSlowPace ? { heardAt: [tx.now, tx.now], waitingSince: tx.now, toldAt: [null, null] } : null,
    stake,
    // A challenge that lapses is nobody's loss, so it counts as shown.
    duel: createDuel(createMatch(points, variant), {
      ...turn,
      deadline,
      remindAt: null,
      shown: [true, true],
    }),
    ratings: null,
    endedByBan: false,
    endedByErasure: false,
    host: newHostFields(tx.referee, options),
    ...fields,
  };
  // The cooldown starts at once, so that a challenger cannot ping someone once in every channel.
  if (await setPingCooldown(tx, game, liveDeadline)) return { game, notice: 'notPinged' };
  return opponentId === null ? { game } : { game, pings: [opponentId] };
}

export async function applyAnswer(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
  answer: Answer,
): Promise<Change<MatchGame> | Refusal> {
  const isChallenger = userId === game.challengerId;
  const isInvited = userId === game.opponentId;
  if (game.computer) return { refused: 'onlooker' };
  if (game.phase !== 'challenge') return isChallenger || isInvited ? { game } : { refused: 'taken' };

  if (isChallenger) {
    if (answer === 'accept') return { refused: 'ownChallenge' };
    return { game: await closeChallenge(tx, game, 'withdrawn') };
  }
  if (answer === 'withdraw') return { refused: 'notChallenger' };
  if (answer === 'accept' && (isInvited || game.opponentId === null))
    return acceptChallenge(tx, game, userId);
  return isInvited ? { game: await closeChallenge(tx, game, 'declined') } : { refused: 'notInvited' };
}

export async function closeChallenge(
  tx: GameTransaction,
  game: MatchGame,
  phase: 'declined' | 'withdrawn' | 'lapsed',
): Promise<MatchGame> {
  await Promise.all([
    removeLiveGame(tx, game, [game.challengerId]),
    setPingCooldown(tx, game, tx.now),
    countUnplayed(tx, game.challengerId),
    // Telling the opponent of a withdrawal would be one more way to ping them.
    phase !== 'withdrawn' && pingResult(tx, game, [game.challengerId]),
  ]);
  return queueOnEnd(tx, ended(tx, game, phase));
}

/** The end is news to both players of a slow duel, whatever they had been told before. */
export function ended({ now }: GameTransaction, game: MatchGame, phase: MatchGame['phase']): MatchGame {
  return { ...game, phase, endedAt: now, slow: game.slow && { ...game.slow, toldAt: [null, null] } };
}

/** Takes back a challenge that was never shown. Its ping was not sent either, so the next one may be. */
export async function retractChallenge(
  tx: GameTransaction,
  game: MatchGame,
  { wouldHavePinged }: { wouldHavePinged: boolean },
): Promise<MatchGame> {
  // A match against the computer can be resumed, unless a host is waiting to hear how it ended.
  if (game.phase !== 'challenge' && !(game.computer && game.host)) return game;
  await removeLiveGame(tx, game, [game.challengerId]);
  if (wouldHavePinged) await setPingCooldown(tx, game, null);
  return queueOnEnd(tx, ended(tx, game, 'withdrawn'), 'failed');
}

export async function acceptChallenge(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
): Promise<Change<MatchGame> | Refusal> {
  // The host is asked only about someone who could take the seat, so that is first tried without writing.
  const mustAsk = mustAskHost(tx);
  const refusal = await addLiveGame(
    mustAsk ? { ...tx, put() {} } : tx,
    game,
    userId,
    isSlow(game) ? `slow:${game.challengerId}` : 'duel',
  );
  if (refusal) return refusal;
  if (mustAsk) return startAsking(tx, game, userId);
  await setPingCooldown(tx, game, null);
  const accepted: MatchGame = { ...game, phase: 'playing', opponentId: userId };
  if (!isSlow(accepted)) return { game: { ...accepted, duel: { ...game.duel, turn: nextTurn(tx, game) } } };
  // A slow duel's first round has been open since the challenge, and may already hold the challenger's move.
  await changeSlot(tx, game, game.challengerId, `slow:${userId}`);
  return { game: afterSlowMove(tx, accepted, game.duel) };
}

/** The other person's challenges in this channel that the actor could accept. */
async function challengesFrom(
  tx: GameTransaction,
  { place, userId }: Action,
  otherId: string,
): Promise<MatchGame[]> {
  const { live } = await loadPlayer(tx, place.guildId, otherId);
  const here = live.filter(
    ({ channelId, solo, slot }) => channelId === place.channelId && !solo && slot !== 'group',
  );
  const matches = await loadGames(
    tx,
    'match',
    here.map(({ gameId }) => gameId),
  );
  return matches.filter(
    ({ phase, opponentId }) => phase === 'challenge' && (opponentId === userId || opponentId === null),
  );
}

/** True if the options ask for nothing that differs from the challenge. Nobody accepts a stake or a wager unawares. */
function agreesWith({ duel: { match }, stake, host }: MatchGame, options: GameOptions): boolean {
  const { points = match.points, variant = match.variant } = options;
  return (
    points === match.points &&
    variant === match.variant &&
    stake === (options.stake ?? null) &&
    isDeepStrictEqual(parseData(host?.data), parseData(options.data))
  );
}

/** Challenging and withdrawing in a loop would let one person ping a whole server. */
async function refuseIfManyUnplayed(tx: GameTransaction, action: Action): Promise<Refusal | undefined> {
  if (!tx.referee.limitsUsers) return undefined;
  const liftsAt = (await stillCounting(tx, action.userId)).at(-MOST_UNPLAYED);
  return liftsAt === undefined ? undefined : { refused: 'manyUnplayed', retryAt: liftsAt - action.clockSkew };
}

async function countUnplayed(tx: GameTransaction, challengerId: string): Promise<void> {
  if (!tx.referee.limitsUsers) return;
  const expiresAt = tx.now + UNPLAYED_COUNTS_FOR;
  const countUntil = [...(await stillCounting(tx, challengerId)), expiresAt].slice(-MOST_UNPLAYED);
  tx.put(unplayedChallenges, hashedId(challengerId), { countUntil, expiresAt });
}

async function stillCounting(tx: GameTransaction, userId: string): Promise<number[]> {
  const unplayed = await tx.get(unplayedChallenges, hashedId(userId));
  return unplayed?.countUntil.filter((time) => time > tx.now) ?? [];
}
