import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../../src/sandbox/sandbox.js';

/** Names the folder that requests are recorded in. `npm run test:contract` sets it. */
export const RECORD_VARIABLE = 'RPS_RECORD_REQUESTS';

export function recordRequests(sandbox: Sandbox) {
  const folder = process.env[RECORD_VARIABLE];
  if (!folder) return;
  sandbox.events.on('request', ({ method, path, query, body }) => {
    appendFileSync(
      join(folder, `${process.pid}.jsonl`),
      `${JSON.stringify({ method, path, query, body })}\n`,
    );
  });
}
