import { expect, test } from 'vitest';
import { startMonitor } from '../../src/host/monitor.js';
import { freePort } from '../support/process.js';

test('on a host’s PORT there is /healthz, also at the root, and nothing else', async () => {
  const port = await freePort();
  const ask = (path, method) => fetch(`http://127.0.0.1:${port}${path}`, { method });
  let problem = 'the database is failing';

  expect(
    await startMonitor({ port, host: '127.0.0.1', metrics: false }, async () => problem),
  ).toBeUndefined();

  for (const failing of [await ask('/healthz'), await ask('/')])
    expect([failing.status, await failing.text()]).toEqual([503, 'the database is failing\n']);
  problem = undefined;
  expect(await (await ask('/')).text()).toBe('ok\n');
  expect((await ask('/healthz?from=checker', 'HEAD')).status).toBe(200);
  expect((await ask('/healthz', 'POST')).status).toBe(405);
  expect((await ask('/metrics')).status).toBe(404);
});
