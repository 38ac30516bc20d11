import { MINUTE, SECOND } from '../../base/time.js';
import { EMPTY_SHEET, MOST_IN_AN_ARENA } from '../../rules/arena.js';
import type { Arena } from '../documents/arena.js';
import { isBanned } from '../documents/ban.js';
import { type Entrant, entrantId, standingsIndex } from '../documents/entrant.js';
import { type Game, games, loadGame } from '../documents/game.js';
import { canAnnounce, canShow, TOKEN_LIFETIME } from '../documents/messages.js';
import { type GameTransaction, type Outcome, saveGame, withAction } from '../game/commit.js';
import type { Action } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { newGameFields } from '../game/terms.js';
import { REDRAW_EVERY, startOrEndIfDue } from './clock.js';
import { phaseOf } from './entrants.js';
import { TOP_SHOWN } from './standings.js';

/** Hundreds press Join when the start is announced, so the presses that arrive together share one commit. */
export async function joinAll(
  tx: GameTransaction,
  arenaId: string,
  actions: readonly Action[],
): Promise<(Outcome | Refusal)[]> {
  const before = await loadGame(tx, 'arena', arenaId);
  if (!before) return actions.map(() => ({ refused: 'gone' }));
  // Reading everything first makes it one call to the database, and not two for each player.
  await Promise.all(
    actions.flatMap(({ userId }) => [
      tx.get(games, entrantId(arenaId, userId)),
      isBanned(tx, before.place.guildId, userId),
    ]),
  );
  // They are counted afresh, since a ban or an erasure frees a place without writing the arena.
  const joined =
    before.endedAt === null ? await tx.referee.store.count(standingsIndex(arenaId)) : before.joined;
  const isReachable =
    canAnnounce(before, tx.now + SECOND) || actions.some(({ audience }) => audience === 'channel');
  const clockSkew = actions.at(-1)?.clockSkew ?? before.clockSkew;
  let arena = await startOrEndIfDue(tx, { ...before, joined, clockSkew }, isReachable);

  const outcomes: (Outcome | Refusal)[] = [];
  for (const action of actions) {
    const joining = await joinOne(tx, arena, action);
    arena = joining.arena;
    outcomes.push(joining.outcome);
  }
  // Its clock pairs the newcomers, and lists them as soon as its board may be redrawn.
  const wakeAt = Math.min(arena.wakeAt, Math.max(tx.now, arena.drawnAt + REDRAW_EVERY));
  if (arena.endedAt === null) arena = { ...arena, wakeAt, activeAt: tx.now };
  const saved = saveGame(tx, before, arena, { isInvisible: arena.phase === before.phase });
  return outcomes.map((outcome) =>
    !isRefusal(outcome) && outcome.game.id === arenaId ? { ...outcome, game: saved } : outcome,
  );
}

/** The outcome holds the player's own part in the arena, or the arena itself if that has no board for them yet. */
async function joinOne(
  tx: GameTransaction,
  arena: Arena,
  action: Action,
): Promise<{ arena: Arena; outcome: Outcome | Refusal }> {
  const { userId } = action;
  if (arena.endedAt !== null) return { arena, outcome: { game: arena } };
  if (await isBanned(tx, arena.place.guildId, userId)) return { arena, outcome: { refused: 'banned' } };

  const id = entrantId(arena.id, userId);
  if (await tx.isDamaged(games, id)) await tx.discard(games, id);
  const before = await loadGame(tx, 'entrant', id);
  // A board would not stay editable until a start that is far off.
  const isFarOff = arena.startsAt + MINUTE >= tx.now + TOKEN_LIFETIME;
  const outcomeFor = (game: Game): Outcome => (isFarOff ? { game: arena, notice: 'signedUp' } : { game });
  if (before?.recentActions.includes(action.id))
    return { arena, outcome: { ...outcomeFor(before), isRepeat: true } };

  const isNew = !before || before.endedAt !== null;
  if (isNew && arena.joined >= MOST_IN_AN_ARENA)
    return { arena, outcome: { refused: 'arenaFull', limit: MOST_IN_AN_ARENA } };
  const entrant = isNew ? newEntrant(tx, arena, userId) : returningEntrant(tx, arena, before);
  const outcome = outcomeFor(saveGame(tx, before, withAction(entrant, action)));
  return { arena: isNew ? withNewcomer(arena, action) : arena, outcome };
}

function withNewcomer(arena: Arena, { userId, name }: Action): Arena {
  const isListed = arena.phase === 'booked' && arena.top.length < TOP_SHOWN;
  const top = isListed ? [...arena.top, { userId, name, score: 0, losses: 0, rank: 1 }] : arena.top;
  return { ...arena, joined: arena.joined + 1, top };
}

function newEntrant({ now }: GameTransaction, arena: Arena, userId: string): Entrant {
  const { place, language, turnSeconds, clockSkew, points, variant, startsAt, endsAt } = arena;
  return {
    ...newGameFields({ id: entrantId(arena.id, userId), place, language, turnSeconds, clockSkew }),
    kind: 'entrant',
    phase: 'waiting',
    arenaId: arena.id,
    userId,
    points,
    variant,
    startsAt,
    endsAt,
    sheet: { ...EMPTY_SHEET, reachedAfter: Math.max(0, now - startsAt) },
    rank: arena.joined + 1,
    isPaused: false,
    pausedFor: null,
    arenaPhase: phaseOf(arena, now),
    hasDismissed: false,
    freeSince: now,
    match: null,
    lastMatch: null,
  };
}

/** A player who presses Join again keeps their score, and is no longer paused. */
function returningEntrant({ now }: GameTransaction, arena: Arena, before: Entrant): Entrant {
  const { startsAt, endsAt } = arena;
  const wasWaiting = !before.isPaused && canShow(before, before.userId, now + MINUTE);
  const freeSince = wasWaiting ? before.freeSince : now;
  const arenaPhase = phaseOf(arena, now);
  return { ...before, startsAt, endsAt, arenaPhase, isPaused: false, pausedFor: null, freeSince };
}
