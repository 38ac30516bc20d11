// Any number throw at once. A throw plays everyone else's: a point for each win, and minus one for each loss.
import type { MoveCounts } from './duel.js';
import { pick, type Random } from './random.js';
import { judge, type Move, movesOf, type Variant } from './variants.js';

export const FINDS = ['winner', 'loser'] as const;
export type Find = (typeof FINDS)[number];

export const MOST_IN_A_GROUP = 500;
/** After this many rounds in a row that separate nobody, the result is drawn by lot. */
export const REPLAYS_BEFORE_A_LOT = 10;

const MOST_SHOWN_WITH_THEIR_THROWS = 12;

export interface Group {
  readonly variant: Variant;
  readonly find: Find;
  /** Empty during the first round, since whoever throws in it is in. */
  readonly stillIn: readonly string[];
  /** This round's throws by player. They are secret until it ends. */
  readonly throws: Readonly<Record<string, Move>>;
  /** Rounds completed. */
  readonly rounds: number;
  /** How many rounds in a row have separated nobody. */
  readonly replays: number;
  readonly lastRound: LastRound | null;
  readonly ending: GroupEnding | null;
}

interface LastRound {
  readonly counts: MoveCounts;
  readonly idle: number;
  /** Empty for a round of more than a dozen. An idle player has a move only if one was thrown for them. */
  readonly players: readonly {
    readonly userId: string;
    readonly move: Move | null;
    readonly wasIdle: boolean;
  }[];
}

export const GROUP_END_REASONS = ['play', 'lot', 'tooFew', 'unshown'] as const;

interface GroupEnding {
  readonly reason: (typeof GROUP_END_REASONS)[number];
  /** The winner or the loser. Null if there is no result. */
  readonly found: string | null;
}

export function createGroup(variant: Variant, find: Find): Group {
  return { variant, find, stillIn: [], throws: {}, rounds: 0, replays: 0, lastRound: null, ending: null };
}

export function scoreOf(variant: Variant, move: Move, counts: MoveCounts): number {
  const points = { win: 1, tie: 0, loss: -1 };
  return movesOf(variant).reduce(
    (sum, other) => sum + points[judge(variant, move, other)] * (counts[other] ?? 0),
    0,
  );
}

/** The moves whose players stay in: those with the top score when seeking a winner, else the bottom one. */
export function movesThatStay(variant: Variant, find: Find, counts: MoveCounts): Move[] {
  const thrown = movesOf(variant).filter((move) => counts[move]);
  const scores = thrown.map((move) => scoreOf(variant, move, counts));
  const wanted = find === 'winner' ? Math.max(...scores) : Math.min(...scores);
  return thrown.filter((_, position) => scores[position] === wanted);
}

export function idleIn({ stillIn, throws }: Group): string[] {
  return stillIn.filter((player) => !throws[player]);
}

/** Ends the round with the throws that it has. */
export function endRound(group: Group, random: Random): Group {
  const { variant, find, rounds } = group;
  const idle = idleIn(group);
  // When seeking a loser, an idle player gets a random throw, or silence would be an escape.
  const forIdle =
    find === 'loser' ? idle.map((player) => [player, pick(movesOf(variant), random)] as const) : [];
  const throws = [...Object.entries(group.throws), ...forIdle];
  // The only one to throw can be the winner. They are no loser, as when the others have asked to be forgotten.
  const fewestThrows = rounds > 0 && find === 'winner' ? 1 : 2;
  if (throws.length < fewestThrows) return endGroup(group, { reason: 'tooFew', found: null });

  const counts: Partial<Record<Move, number>> = {};
  for (const [, move] of throws) counts[move] = (counts[move] ?? 0) + 1;
  const staying = movesThatStay(variant, find, counts);
  const stillIn = throws.filter(([, move]) => staying.includes(move)).map(([player]) => player);
  const playersBefore = rounds === 0 ? throws.length : group.stillIn.length;
  const replays = stillIn.length === playersBefore && stillIn.length > 1 ? group.replays + 1 : 0;
  const idleAndOut = find === 'winner' ? idle.map((player) => [player, null] as const) : [];
  const players =
    playersBefore > MOST_SHOWN_WITH_THEIR_THROWS
      ? []
      : [...throws, ...idleAndOut].map(([userId, move]) => ({
          userId,
          move,
          wasIdle: idle.includes(userId),
        }));
  const next = {
    ...group,
    stillIn,
    throws: {},
    rounds: rounds + 1,
    replays,
    lastRound: { counts, idle: idle.length, players },
  };

  if (stillIn.length === 1) return endGroup(next, { reason: 'play', found: pick(stillIn, random) });
  return replays < REPLAYS_BEFORE_A_LOT
    ? next
    : endGroup(next, { reason: 'lot', found: pick(stillIn, random) });
}

export function endGroup(group: Group, ending: GroupEnding): Group {
  return { ...group, throws: {}, ending };
}
