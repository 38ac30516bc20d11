import type { Backend, Commit } from '../backend.js';
import type { Scored, ScoreRange } from '../types.js';

interface MemoryIndexes extends Pick<Backend, 'range' | 'count' | 'membersFrom' | 'scoreOf'> {
  change(changes: Pick<Commit, 'removed' | 'added'>): void;
  clear(): void;
}

/** Each index is a sorted array. */
export function createMemoryIndexes(): MemoryIndexes {
  const indexes = new Map<string, Scored[]>();
  const listOf = (index: string): Scored[] => indexes.get(index) ?? [];

  return {
    change({ removed, added }) {
      for (const entry of removed) {
        const list = listOf(entry.index);
        const position = positionOf(list, entry);
        if (isSame(list[position], entry)) list.splice(position, 1);
        if (list.length === 0) indexes.delete(entry.index);
      }
      for (const { index, member, score } of added) {
        const [list, entry] = [listOf(index), { member, score }];
        const position = positionOf(list, entry);
        if (!isSame(list[position], entry)) list.splice(position, 0, entry);
        indexes.set(index, list);
      }
    },
    async range(index, { offset = 0, limit, descending, ...scores }) {
      const list = listOf(index);
      const [start, end] = spanOf(list, scores);
      if (!descending) return list.slice(start + offset, Math.min(start + offset + limit, end));
      return list.slice(Math.max(end - offset - limit, start), Math.max(end - offset, 0)).reverse();
    },
    async count(index, scores) {
      const [start, end] = spanOf(listOf(index), scores);
      return Math.max(end - start, 0);
    },
    async membersFrom(index, first, limit) {
      const start = positionOf(listOf(index), { member: first, score: 0 });
      return listOf(index)
        .slice(start, start + limit)
        .map(({ member }) => member);
    },
    async scoreOf(index, member, expected) {
      const entries = listOf(index).slice(...spanOf(listOf(index), { min: expected, max: expected }));
      return entries.find((entry) => entry.member === member)?.score;
    },
    clear: () => indexes.clear(),
  };
}

const isSame = (one: Scored | undefined, other: Scored): boolean =>
  one?.score === other.score && one.member === other.member;

/** Where the entry is, or would go. JavaScript's own order of strings is not that of their bytes. */
function positionOf(list: readonly Scored[], { member, score }: Scored): number {
  const bytes = Buffer.from(member);
  return countLeading(list, (entry) => (entry.score - score || Buffer.from(entry.member).compare(bytes)) < 0);
}

function spanOf(
  list: readonly Scored[],
  { min = -Infinity, max = Infinity }: ScoreRange,
): [start: number, end: number] {
  return [countLeading(list, ({ score }) => score < min), countLeading(list, ({ score }) => score <= max)];
}

/** A binary search, for a test that holds up to some point of the list and never after it. */
function countLeading(list: readonly Scored[], holds: (entry: Scored) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const entry = list[middle];
    if (entry && holds(entry)) low = middle + 1;
    else high = middle;
  }
  return low;
}
