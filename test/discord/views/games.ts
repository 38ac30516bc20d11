import { DIFFICULTIES } from '../../../src/computer/difficulty.js';
import { HABITS } from '../../../src/computer/easy.js';
import { TELLS } from '../../../src/computer/tells.js';
import { MAX_TURN_SECONDS } from '../../../src/referee/documents/messages.js';
import type {
  PublicComputer,
  PublicDuel,
  PublicMatch,
  PublicTournament,
} from '../../../src/referee/game/public-game.js';
import { type Bout, MOST_ENTRANTS } from '../../../src/rules/bracket.js';
import { TIES_TO_STALEMATE } from '../../../src/rules/duel.js';
import { createMatch, MAX_POINTS, type Match } from '../../../src/rules/match.js';
import { movesOf, VARIANT_NAMES, type Variant } from '../../../src/rules/variants.js';
import { en } from '../../../src/text/languages/en.js';

// Games in every state that a board can show, with the longest ids, names and numbers that they can hold.

export const ID = '18446744073709551615';
export const PLACE = { guildId: ID, channelId: ID, route: ID };
export const DEADLINE = Date.UTC(2100, 0);
/** Discord allows 32 characters, and each of these takes an escape. */
export const LONGEST_NAME = '*'.repeat(32);

export const LONGEST_STAKE = '*'.repeat(80);

export const common = {
  id: ID,
  place: PLACE,
  language: '',
  version: 99_999,
  turnSeconds: MAX_TURN_SECONDS,
  endedAt: null,
  names: { [ID]: LONGEST_NAME },
  recentActions: [],
  clockSkew: 0,
  keptBriefly: false,
};

const lateMatch: Match = {
  ...createMatch(MAX_POINTS, 'rpsls'),
  score: [MAX_POINTS - 1, MAX_POINTS - 1],
  rounds: 1999,
  recent: Array(5).fill(['scissors', 'scissors']),
};

export const duel: PublicDuel = {
  match: lateMatch,
  ending: null,
  tiesInARow: 0,
  moved: [false, false],
  openedIn: common.version,
  deadline: DEADLINE,
};

export function matches(): PublicMatch[] {
  const people: PublicMatch = {
    ...common,
    kind: 'match',
    phase: 'playing',
    challengerId: ID,
    opponentId: ID,
    computer: null,
    duel,
    ratings: null,
    slow: null,
    stake: null,
  };
  const machine: PublicComputer = {
    difficulty: 'random',
    testing: true,
    showsSeals: true,
    habit: null,
    tell: null,
    seal: 'f'.repeat(64),
    lastSeal: 'f'.repeat(64),
    proof: `scissors:${'f'.repeat(64)}`,
  };
  const solo = (computer: Partial<PublicComputer> = {}): PublicMatch => ({
    ...people,
    opponentId: null,
    computer: { ...machine, ...computer },
  });
  const at = (game: PublicMatch, match: Match): PublicMatch => ({ ...game, duel: { ...duel, match } });
  const over = (
    game: PublicMatch,
    ending: PublicDuel['ending'] = { reason: 'points', loser: 1 },
  ): PublicMatch => ({
    ...game,
    phase: 'over',
    duel: { ...duel, ending },
  });
  const roundsOf = (variant: Variant, firsts = movesOf(variant)) =>
    firsts.flatMap((first) =>
      movesOf(variant).map(
        (second): Match => ({ ...lateMatch, variant, recent: Array(5).fill([first, second]) }),
      ),
    );
  const slow = { ...people, slow: { heardAt: [0, 0], waitingSince: 0 }, stake: LONGEST_STAKE } as const;
  const change = { before: 1500, after: 1662 };

  return [
    ...(['challenge', 'declined', 'withdrawn', 'lapsed'] as const).map((phase) => ({ ...people, phase })),
    { ...people, phase: 'challenge', opponentId: null },
    at(people, createMatch(1)),
    slow,
    { ...slow, phase: 'challenge' },
    { ...slow, phase: 'challenge', duel: { ...duel, moved: [true, false] } },
    over({ ...slow, ratings: 'stake' }),
    over(slow, { reason: 'abandoned', loser: null }),
    over({ ...people, ratings: 'newAccount' }),
    ...DIFFICULTIES.map((difficulty) => at(solo({ difficulty, proof: null }), createMatch(1, 'rpsls'))),
    ...VARIANT_NAMES.flatMap((variant) => roundsOf(variant)).map((match) => at(people, match)),
    ...roundsOf('rpsls', ['rock']).map((match) => at(solo(), match)),
    solo({ showsSeals: false }),
    { ...slow, phase: 'challenge', opponentId: null },
    { ...people, phase: 'declined', endedByBan: true },
    over({ ...people, endedByBan: true }, { reason: 'forfeit', loser: 0 }),
    over({ ...people, ratings: [change, change] }, { reason: 'forfeit', loser: 0 }),
    over({ ...people, ratings: 'capped' }, { reason: 'timeout', loser: 0 }),
    over(people, { reason: 'abandoned', loser: null }),
    over(people, { reason: 'unshown', loser: null }),
    over(solo(), { reason: 'points', loser: 0 }),
    ...HABITS.map((habit) => over(solo({ habit }))),
    ...TELLS.map((kind) => over(solo({ tell: { kind, move: 'scissors' } }))),
  ];
}

export function tournaments(): PublicTournament[] {
  const lobby: PublicTournament = {
    ...common,
    kind: 'tournament',
    bannedSeeds: [],
    phase: 'lobby',
    hostId: ID,
    entrants: Array(MOST_ENTRANTS).fill(ID),
    points: MAX_POINTS,
    variant: 'rpsls',
    closesAt: DEADLINE,
    bracket: { stages: [], left: [] },
    cancelledBy: null,
    hasNewAccounts: true,
    hadTooFewForTitle: false,
  };
  const bracket = (phase: PublicTournament['phase'], stages: Bout<PublicDuel>[][], left: number[] = []) => ({
    ...lobby,
    phase,
    bracket: { stages, left },
  });
  const seeds = [0, 1] as const;
  const running: Bout<PublicDuel> = { state: 'running', seeds, duel };
  const decided: Bout<PublicDuel> = {
    state: 'decided',
    seeds,
    score: [MAX_POINTS, 99],
    winner: 0,
    byPlay: true,
    reason: 'points',
  };
  const nearStalemate = [1, 3].map((left) => ({
    ...running,
    duel: { ...duel, tiesInARow: TIES_TO_STALEMATE - left },
  }));
  const decidedEachWay = Object.keys(en.tournament.out).map(
    (reason) => ({ ...decided, reason }) as Bout<PublicDuel>,
  );
  const walkover: Bout<PublicDuel> = { state: 'walkover', winner: 0 };
  const stagesOf = (bout: Bout<PublicDuel>) =>
    Array.from({ length: Math.log2(MOST_ENTRANTS) }, (_, index) =>
      Array(MOST_ENTRANTS / 2 ** (index + 1)).fill(bout),
    );
  const played = stagesOf(decided);

  // Each stage with one bout running and the rest all in one state, of which one must be the longest.
  const liveAfter = (earlier: Bout<PublicDuel>, rest: Bout<PublicDuel>) =>
    stagesOf(earlier).map((stage, index, stages) => [
      ...stages.slice(0, index),
      stage.map((_, bout) => (bout === 0 ? running : rest)),
    ]);
  const live = [running, ...nearStalemate, decided, walkover].flatMap((rest) => liveAfter(decided, rest));
  const games: PublicTournament[] = [
    ...(['lobby', 'lapsed', 'cancelled'] as const).map((phase) => ({ ...lobby, phase })),
    { ...lobby, entrants: [] },
    { ...lobby, phase: 'cancelled', cancelledBy: ID },
    ...live.map((stages) => bracket('playing', stages)),
    // A player who has left is struck through, which makes their name longer still.
    ...decidedEachWay.flatMap((bout) => [
      ...liveAfter(bout, bout).map((stages) => bracket('playing', stages, [0])),
      bracket('over', stagesOf(bout), [0]),
    ]),
    bracket('over', played),
    { ...bracket('over', played), hadTooFewForTitle: true },
    bracket('cancelled', [...played.slice(0, -1), [running]]),
    bracket('over', stagesOf({ ...decided, byPlay: false })),
  ];
  return games.flatMap((game) => [game, { ...game, hostId: null, entrants: game.entrants.map(() => null) }]);
}
