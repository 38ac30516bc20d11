import { SECOND } from '../../base/time.js';
import { addLoss, addWin } from '../../rules/arena.js';
import { type Duel, type Ending, endDuel, limitTies, lockIn, recordedWinner } from '../../rules/duel.js';
import { otherSeat } from '../../rules/match.js';
import { type ArenaMatch, countsAsShown, type Entrant, entrantId, matchDueAt } from '../documents/entrant.js';
import { loadGame } from '../documents/game.js';
import { turnLength } from '../documents/game-fields.js';
import { canShow } from '../documents/messages.js';
import { type Change, type GameTransaction, saveGame } from '../game/commit.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { type Attempt, attemptMove, hasRunOut, nextTurn } from '../game/turns.js';
import { recordDuel } from '../records/results.js';
import { rankOf } from './standings.js';

/** Two players' boards land at different moments, so their deadlines for one round differ a little. */
const SAME_DEADLINE_WITHIN = 2 * SECOND;
const NO_RESULT: Ending = { reason: 'abandoned', loser: null };

type Playing = Entrant & { readonly match: ArenaMatch };

export function isPlaying(entrant: Entrant): entrant is Playing {
  return entrant.match !== null;
}

/** A round's first move writes only its player's document, and the second writes both. */
export async function moveInArena(
  tx: GameTransaction,
  own: Entrant,
  userId: string,
  attempt: Attempt,
): Promise<Change<Entrant> | Refusal> {
  if (userId !== own.userId) return { refused: 'onlooker' };
  if (!isPlaying(own)) return { game: own, stale: 'double click' };
  const other = await loadOpponent(tx, own);
  if (!other) return endMatch(tx, own, undefined, NO_RESULT);

  const theirMove = other.match.duel.hidden[0];
  const withBothMoves: Duel = { ...own.match.duel, hidden: [own.match.duel.hidden[0], theirMove] };
  const duel = attemptMove(tx, own, withBothMoves, 0, attempt);
  if (isRefusal(duel)) return duel;
  if ('stale' in duel) return { game: own, stale: duel.stale };
  if (!theirMove || !attempt.move) return { game: withDuel(own, duel) };

  const mine = afterRound(own, duel);
  const theirs = afterRound(other, lockIn(other.match.duel, 1, attempt.move, nextTurn(tx, other)));
  const { ending } = mine.match.duel;
  if (ending) return endMatch(tx, mine, theirs, ending);
  saveGame(tx, other, theirs);
  return { game: mine };
}

/** Either of a match's two players can give it up through either document. They are then paused. */
export async function forfeitInArena(
  tx: GameTransaction,
  own: Entrant,
  userId: string,
  { isBan = false } = {},
): Promise<Change<Entrant> | Refusal> {
  const isOwn = userId === own.userId;
  if (!isPlaying(own)) return isOwn ? { game: { ...own, isPaused: true } } : { refused: 'onlooker' };
  if (!isOwn && userId !== own.match.opponentId) return { refused: 'onlooker' };
  const other = await loadOpponent(tx, own);
  const ending: Ending = other ? { reason: 'forfeit', loser: isOwn ? 0 : 1 } : NO_RESULT;
  if (isOwn) return endMatch(tx, paused(own, 'forfeit'), other, ending, { isBan });
  return endMatch(tx, own, other && paused(other, 'forfeit'), ending, { isBan });
}

/** Whoever lets their time run out is paused. They lose only a round that they were shown. */
export async function checkArenaMatch(tx: GameTransaction, own: Playing): Promise<Change<Entrant>> {
  if (!hasRunOut(tx, own, matchDueAt(own, own.match))) return { game: own };
  const { duel, wasRedrawn } = own.match;
  const other = await loadOpponent(tx, own);
  if (!other) return endMatch(tx, own, undefined, NO_RESULT);
  // The opponent still has time, so this player's clock looks again a turn later.
  if (duel.hidden[0] !== null)
    return { game: withDuel(own, { ...duel, turn: { ...duel.turn, deadline: tx.now } }), isInvisible: true };

  if (!countsAsShown(own, duel)) {
    const mayYetBeShown = !wasRedrawn && canShow(own, own.userId, tx.now);
    const postponed = withDuel(own, { ...duel, turn: { ...duel.turn, deadline: tx.now + turnLength(own) } });
    if (mayYetBeShown) return { game: { ...postponed, match: { ...postponed.match, wasRedrawn: true } } };
    return endMatch(tx, paused(own, 'oldBoard'), other, { reason: 'unshown', loser: null });
  }
  const theirs = other.match.duel;
  if (theirs.hidden[0] !== null)
    return endMatch(tx, paused(own, 'timeout'), other, { reason: 'timeout', loser: 0 });
  const isOutOfTimeToo =
    theirs.turn.shown[0] &&
    hasRunOut({ ...tx, now: tx.now + SAME_DEADLINE_WITHIN }, other, theirs.turn.deadline);
  return endMatch(tx, paused(own, 'timeout'), isOutOfTimeToo ? paused(other, 'timeout') : other, NO_RESULT);
}

/** Records the match, and frees both players. `ending` is seen from the side of `own`. */
async function endMatch(
  tx: GameTransaction,
  own: Playing,
  other: Playing | undefined,
  ending: Ending,
  { isBan = false } = {},
): Promise<Change<Entrant>> {
  const { store } = tx.referee;
  const { id, opponentId } = own.match;
  const duel = endDuel(own.match.duel, ending);
  const names = { ...own.names, ...other?.names };
  const userIds = [own.userId, opponentId] as const;
  const ratings = await recordDuel(tx, { id, kind: 'arena', place: own.place, userIds, duel, names });
  const unrated = typeof ratings === 'string' ? ratings : null;

  const why = { unrated, reason: isBan ? 'ban' : ending.reason } as const;
  const mine = afterMatch(tx, own, duel, why);
  if (!other) return { game: mine };
  const mirrored = { ...ending, loser: ending.loser === null ? null : otherSeat(ending.loser) };
  const theirs = afterMatch(tx, other, endDuel(other.match.duel, mirrored), why);
  const rankAfter = (entrant: Entrant): Promise<number> =>
    rankOf(store, entrant, [own, other], [mine, theirs]);
  const [myRank, theirRank] = await Promise.all([rankAfter(mine), rankAfter(theirs)]);
  saveGame(tx, other, { ...theirs, rank: theirRank });
  return { game: { ...mine, rank: myRank } };
}

function afterMatch(
  { now }: GameTransaction,
  entrant: Playing,
  duel: Duel,
  why: Pick<NonNullable<Entrant['lastMatch']>, 'unrated' | 'reason'>,
): Entrant {
  const winner = recordedWinner(duel);
  const outcome = winner === undefined ? 'void' : (['won', 'lost'] as const)[winner];
  const before = entrant.sheet;
  const won = addWin(before, Math.max(0, now - entrant.startsAt));
  const sheet = { won, lost: addLoss(before), void: before }[outcome];
  const { score, recent } = duel.match;
  const lastMatch = {
    opponentId: entrant.match.opponentId,
    outcome,
    score,
    lastRound: recent.at(-1) ?? null,
    gained: sheet.score - before.score,
    ...why,
  } as const;
  return { ...entrant, phase: 'waiting', match: null, lastMatch, sheet, freeSince: now };
}

/** Undefined if the opponent's side of the match is lost, or was restored from another round. */
async function loadOpponent(tx: GameTransaction, { arenaId, match }: Playing): Promise<Playing | undefined> {
  const other = await loadGame(tx, 'entrant', entrantId(arenaId, match.opponentId));
  if (!other || !isPlaying(other) || other.match.id !== match.id) return undefined;
  return other.match.duel.match.rounds === match.duel.match.rounds ? other : undefined;
}

function withDuel(entrant: Playing, duel: Duel): Playing {
  return { ...entrant, match: { ...entrant.match, duel } };
}

function afterRound(entrant: Playing, duel: Duel): Playing {
  return { ...entrant, match: { ...entrant.match, duel: limitTies(duel), wasRedrawn: false } };
}

function paused(entrant: Playing, pausedFor: Entrant['pausedFor']): Playing {
  return { ...entrant, isPaused: true, pausedFor };
}
