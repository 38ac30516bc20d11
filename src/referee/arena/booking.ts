import { DAY, HOUR, MINUTE } from '../../base/time.js';
import { ARENA_TURN_SECONDS } from '../../rules/arena.js';
import { type Arena, bookings, hostedIndex } from '../documents/arena.js';
import { isBanned } from '../documents/ban.js';
import { hashedId } from '../documents/fields.js';
import { games } from '../documents/game.js';
import { TOKEN_LIFETIME } from '../documents/messages.js';
import type { Change, GameTransaction } from '../game/commit.js';
import type { Action } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { type GameOptions, resolveTerms } from '../game/terms.js';

const DEFAULTS = { minutes: 15, startsIn: 2, points: 2 };
/** A booking keeps everyone else's arenas out of the channel, so a longer one needs Manage Server. */
const ANYONE_MAY_BOOK_AHEAD = HOUR;
/** Each keeps other arenas out of its channel, so only Manage Server lets a member host more at once. */
const MOST_HOSTED = 3;
/** An arena that can open only at a press lapses if none comes for this long. */
export const WAITS_FOR_A_PRESS = DAY;

export interface ArenaOptions extends GameOptions {
  readonly minutes?: number | undefined;
  /** In minutes. */
  readonly startsIn?: number | undefined;
  readonly name?: string | undefined;
  readonly nameAuthorId?: string | null;
}

export async function newArena(
  tx: GameTransaction,
  action: Action,
  options: ArenaOptions,
): Promise<Change<Arena> | Refusal> {
  const { guildId, channelId } = action.place;
  const { minutes = DEFAULTS.minutes, startsIn = DEFAULTS.startsIn, points = DEFAULTS.points } = options;
  if (guildId === null) return { refused: 'serverOnly' };
  if (action.audience !== 'channel') return { refused: action.audience };
  if (startsIn * MINUTE > ANYONE_MAY_BOOK_AHEAD && !action.canManageServer)
    return { refused: 'bookingTooFar' };
  if (await isBanned(tx, guildId, action.userId)) return { refused: 'banned' };
  const booking = await tx.get(bookings, channelId);
  if (booking && (await tx.get(games, booking.arenaId))?.endedAt === null) return { refused: 'arenaBooked' };

  const hostHash = hashedId(guildId, action.userId, 'arenas');
  const hosted = action.canManageServer ? 0 : await tx.referee.store.count(hostedIndex(hostHash));
  if (hosted >= MOST_HOSTED) return { refused: 'tooManyArenas' };

  const { variant, fields } = await resolveTerms(tx, action, { ...options, turnSeconds: ARENA_TURN_SECONDS });
  const startsAt = tx.now + Math.round(startsIn * MINUTE);
  const endsAt = startsAt + minutes * MINUTE;
  await tx.discard(bookings, channelId);
  tx.put(bookings, channelId, { arenaId: action.id, expiresAt: endsAt + WAITS_FOR_A_PRESS });
  const game: Arena = {
    ...fields,
    kind: 'arena',
    phase: startsIn === 0 ? 'playing' : 'booked',
    hostId: action.userId,
    hostHash,
    cancelledBy: null,
    name: options.name ?? null,
    nameAuthorId: options.nameAuthorId ?? null,
    bookedFor: startsAt,
    points,
    variant,
    startsAt,
    endsAt,
    wakeAt: startsAt,
    activeAt: 0,
    drawnAt: tx.now,
    repostedAt: tx.now,
    unannounced: null,
    joined: 0,
    joinedDrawn: 0,
    top: [],
    departed: [],
    winnerId: null,
    gaveTitle: false,
  };
  const reachableUntil = tx.now + TOKEN_LIFETIME;
  if (action.botMayPost || endsAt < reachableUntil) return { game };
  return { game, notice: startsAt < reachableUntil ? 'endsByPress' : 'opensByPress' };
}
