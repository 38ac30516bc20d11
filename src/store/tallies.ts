// A B-tree cannot count or skip without visiting every row. So in SQL a ranked index also keeps a tally of its
// members at each score, and counts and deep pages visit scores instead of members.
import type { RangeQuery } from './types.js';

/** Up to here, stepping over entries is quicker than adding up tallies. */
export const SHALLOW_OFFSET = 1000;

export type Tally = readonly [score: number, members: number];

/** Narrows the range past each score whose members all lie before the page. The tallies are in the page's order. */
export function skipByTallies(
  query: RangeQuery,
  tallies: readonly Tally[],
): Required<Omit<RangeQuery, 'descending'>> {
  let { min = -Infinity, max = Infinity, offset = 0 } = query;
  for (const [score, members] of tallies) {
    if (offset < members) break;
    offset -= members;
    if (query.descending) max = score - 1;
    else min = score + 1;
  }
  return { min, max, offset, limit: query.limit };
}
