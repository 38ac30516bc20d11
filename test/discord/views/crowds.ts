// Groups and arenas in every state that a board can show, at their largest.
import { EMPTY_SHEET, MOST_IN_AN_ARENA } from '../../../src/rules/arena.js';
import { END_REASONS } from '../../../src/rules/duel.js';
import { createGroup, FINDS, GROUP_END_REASONS, MOST_IN_A_GROUP } from '../../../src/rules/group.js';
import { ALL_MOVES } from '../../../src/rules/variants.js';
import { common, DEADLINE, duel, ID, LONGEST_NAME, LONGEST_STAKE } from './games.js';

export const FIVE_HUNDRED = Array.from({ length: MOST_IN_A_GROUP }, (_, index) =>
  String(BigInt(ID) - BigInt(index)),
);

export function groups() {
  const base = {
    ...common,
    kind: 'group',
    phase: 'playing',
    hostId: ID,
    stake: LONGEST_STAKE,
    names: Object.fromEntries(FIVE_HUNDRED.map((userId) => [userId, LONGEST_NAME])),
    playerIds: FIVE_HUNDRED,
    thrownBy: FIVE_HUNDRED,
    turn: { version: 1, openedAt: 0, deadline: DEADLINE, shown: true },
  };
  const lastRound = {
    counts: Object.fromEntries(ALL_MOVES.map((move) => [move, 100])),
    idle: 100,
    players: FIVE_HUNDRED.slice(0, 12).map((userId) => ({ userId, move: 'rock', wasIdle: true })),
  };
  return FINDS.flatMap((find) => {
    const first = createGroup('rpsls', find);
    const later = { ...first, stillIn: FIVE_HUNDRED, rounds: 9, replays: 9, lastRound };
    const ended = GROUP_END_REASONS.map((reason) => ({ ...later, ending: { reason, found: ID } }));
    const tooFew = { ...later, ending: { reason: 'tooFew', found: null } };
    return [
      ...[first, later, ...ended].map((group) => ({ ...base, group })),
      ...[tooFew, ...ended].map((group) => ({ ...base, group, hasLostPlayer: true })),
    ];
  });
}

export function arenas() {
  const base = {
    ...common,
    kind: 'arena',
    phase: 'playing',
    hostId: ID,
    cancelledBy: null,
    name: '*'.repeat(60),
    points: 100,
    variant: 'rpsls',
    startsAt: DEADLINE,
    endsAt: DEADLINE,
    joined: MOST_IN_AN_ARENA,
    top: Array(10).fill({ userId: ID, name: LONGEST_NAME, score: 9999, losses: 0 }),
    winnerId: null,
    gaveTitle: false,
  };
  return [
    ...['playing', 'booked', 'lapsed', 'cancelled', 'over'].map((phase) => ({ ...base, phase })),
    { ...base, phase: 'cancelled', cancelledBy: ID, name: null },
    {
      ...base,
      phase: 'over',
      winnerId: ID,
      top: base.top.map((entry, index) => ({ ...entry, losses: Math.min(index, 1) })),
    },
  ];
}

export function entrants() {
  const base = {
    ...common,
    id: `${ID}-${ID}`,
    kind: 'entrant',
    phase: 'waiting',
    arenaId: ID,
    userId: ID,
    points: 100,
    variant: 'rpsls',
    startsAt: DEADLINE,
    endsAt: DEADLINE,
    arenaPhase: 'playing',
    sheet: EMPTY_SHEET,
    rank: MOST_IN_AN_ARENA,
    isPaused: false,
    freeSince: 0,
    match: null,
    lastMatch: null,
  };
  const last = {
    opponentId: ID,
    score: [100, 99],
    lastRound: ['rock', 'spock'],
    gained: 4,
    unrated: 'capped',
  };
  return [
    base,
    { ...base, arenaPhase: 'booked' },
    ...[null, 'timeout', 'forfeit', 'oldBoard'].map((pausedFor) => ({ ...base, isPaused: true, pausedFor })),
    ...[...END_REASONS, 'ban'].map((reason) => ({ ...base, lastMatch: { ...last, outcome: 'won', reason } })),
    ...['timeout', 'forfeit'].map((reason) => ({ ...base, lastMatch: { ...last, outcome: 'void', reason } })),
    { ...base, freeSince: DEADLINE },
    { ...base, phase: 'playing', match: { opponentId: ID, duel } },
    ...['finished', 'cancelled', 'banned', 'left'].map((phase) => ({ ...base, phase })),
    ...['won', 'lost', 'void'].map((outcome) => ({ ...base, lastMatch: { ...last, outcome } })),
  ];
}
