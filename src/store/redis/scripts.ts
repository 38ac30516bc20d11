import type { Commit } from '../backend.js';
import type { RangeQuery, ScoreRange } from '../types.js';

/** Every key starts with this, as it would under `@keyv/redis` with the namespace `rps-bot`. */
export const PREFIX = 'rps-bot::';

export const INDEX_PREFIX = 'index:';

export const indexKey = (index: string): string => PREFIX + INDEX_PREFIX + index;

// Each key has three arguments: a step and its two operands. Redis does not undo a script that fails half-way,
// so the first loop makes every check, the types of the index keys included.
const COMMIT = `
for i, key in ipairs(KEYS) do
  local step, text = ARGV[3 * i - 2], ARGV[3 * i - 1]
  if step == 'holds' and redis.call('GET', key) ~= text then return 0 end
  if step == 'absent' and redis.call('GET', key) then return 0 end
  if step == 'ZADD' or step == 'ZREM' then redis.call('ZCARD', key) end
end
for i, key in ipairs(KEYS) do
  local step, first, second = ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i]
  if step == 'DEL' then redis.call(step, key) end
  if step == 'SET' or step == 'ZREM' then redis.call(step, key, first) end
  if step == 'ZADD' then redis.call(step, key, first, second) end
end
return 1`;

// LIMIT steps over its offset member by member, while a page by rank costs the same at any depth.
const PAGE = `
local command, aheadMin, aheadMax, min, max, offset, limit = unpack(ARGV)
local size = math.min(tonumber(limit), redis.call('ZCOUNT', KEYS[1], min, max) - offset)
if size <= 0 then return {} end
local first = redis.call('ZCOUNT', KEYS[1], aheadMin, aheadMax) + offset
return redis.call(command, KEYS[1], first, first + size - 1, 'WITHSCORES')`;

/** The script is sent whole, so that a restarted server needs no second try. The answer is 1, or 0 for a conflict. */
export function commitCommand({ expected, writes, removed, added }: Commit): string[] {
  const keys: string[] = [];
  const steps: string[] = [];
  function step(key: string, name: string, first = '', second = ''): void {
    keys.push(key);
    steps.push(name, first, second);
  }
  for (const [key, text] of expected) step(PREFIX + key, text === undefined ? 'absent' : 'holds', text);
  for (const [key, text] of writes) step(PREFIX + key, text === undefined ? 'DEL' : 'SET', text);
  for (const { index, member } of removed) step(indexKey(index), 'ZREM', member);
  for (const { index, member, score } of added) step(indexKey(index), 'ZADD', String(score), member);
  return ['EVAL', COMMIT, String(keys.length), ...keys, ...steps];
}

/** The answer lists each member and then its score. */
export function rangeCommand(index: string, query: RangeQuery): string[] {
  const { descending, offset = 0, limit } = query;
  const [min, max] = bounds(query);
  const key = indexKey(index);
  if (offset === 0) {
    const range = descending ? ['ZREVRANGEBYSCORE', key, max, min] : ['ZRANGEBYSCORE', key, min, max];
    return [...range, 'WITHSCORES', 'LIMIT', '0', String(limit)];
  }
  const order = descending ? ['ZREVRANGE', `(${max}`, '+inf'] : ['ZRANGE', '-inf', `(${min}`];
  return ['EVAL', PAGE, '1', key, ...order, min, max, String(offset), String(limit)];
}

export function countCommand(index: string, range: ScoreRange): string[] {
  return ['ZCOUNT', indexKey(index), ...bounds(range)];
}

function bounds({ min = -Infinity, max = Infinity }: ScoreRange): [string, string] {
  const format = (score: number) => String(score).replace('Infinity', 'inf');
  return [format(min), format(max)];
}
