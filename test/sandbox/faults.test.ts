import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { expect, test, vi } from 'vitest';
import { connect, open } from './setup.js';

const statuses = (sandbox, kind) =>
  sandbox.requests.filter((one) => one.kind === kind).map((one) => one.status);

test.each([
  [{ status: 429, retryAfterSeconds: 0.01 }, [429, 204]],
  [{ status: 502, times: 2 }, [502, 502, 204]],
  [{ reset: true }, [undefined, 204]],
])('after %j the client tries again and is heard', async (fault, expected) => {
  const { sandbox, hello } = await connect();
  sandbox.fault({ on: 'callback', ...fault });
  await (await hello()).got.reply('Hello');

  expect(statuses(sandbox, 'callback')).toEqual(expected);
});

test('a reset after the answer took effect makes the retry a second answer', async () => {
  const { sandbox, hello } = await connect();
  sandbox.fault({ on: 'callback', when: 'after', reset: true });
  const { sent, got } = await hello();

  await expect(got.reply('Hello')).rejects.toMatchObject({ code: 40060 });
  expect(sent.original().content).toBe('Hello');
});

test('a lasting fault strikes what it matches until it is lifted', async () => {
  const { sandbox, hello } = await connect();
  const lift = sandbox.fault({
    on: ({ method }) => method === 'PATCH',
    times: Infinity,
    status: 403,
    code: 50013,
  });
  const { got } = await hello();
  await got.reply('Hello');

  await expect(got.editReply('One')).rejects.toMatchObject({ code: 50013 });
  await expect(got.editReply('Two')).rejects.toMatchObject({ code: 50013 });
  lift();
  expect((await got.editReply('Three')).content).toBe('Three');
});

test('a held update lands after a newer one', async () => {
  const { sandbox, ann, ben, act, post } = await connect();
  const message = await post();
  const first = await act(() => sandbox.press(ann, message, 'go'));
  const second = await act(() => sandbox.press(ben, message, 'go'));
  sandbox.fault({ on: ({ path }) => path.includes(first.sent.id), until: second.sent.answer });
  const older = first.got.update('Older');
  await vi.waitFor(() => expect(statuses(sandbox, 'callback')).toHaveLength(2));
  await Promise.all([older, second.got.update('Newer')]);

  expect(sandbox.message(message.id)).toMatchObject({ content: 'Older', edits: 2 });
});

test('a delay before an answer takes effect can make it late', async () => {
  const { sandbox, hello } = await connect({ answerWithinMs: 100 });
  sandbox.fault({ on: 'callback', delayMs: 120 });

  await expect((await hello()).got.reply('Hello')).rejects.toMatchObject({ code: 10062 });
});

const call = (sandbox) =>
  fetch(`${sandbox.apiUrl}/v10/gateway/bot`, { headers: { authorization: `Bot ${sandbox.token}` } });

test.each([
  [{ status: 429, retryAfterSeconds: 3600 }, '3600', 'application/json', /"retry_after":3600/],
  [{ status: 429, retryAfterSeconds: null }, null, 'application/json', /limited\.","global"/],
  [{ status: 429, cloudflare: true, retryAfterSeconds: 60 }, '60', 'text/html', /^<!DOCTYPE html>/],
  [{ status: 429, cloudflare: true, retryAfterSeconds: null }, null, 'text/html', /^<!DOCTYPE html>/],
  [{ status: 403, cloudflare: true }, null, 'text/html', /^<!DOCTYPE html>/],
])('%j has the Retry-After %s, and a body of %s', async (fault, retryAfter, type, body) => {
  const sandbox = await open();
  sandbox.fault({ on: 'gateway', ...fault });
  const response = await call(sandbox);

  expect(response.status).toBe(fault.status);
  expect(response.headers.get('retry-after')).toBe(retryAfter);
  expect(response.headers.get('content-type')).toBe(type);
  expect(await response.text()).toMatch(body);
});

test('latency is chosen call by call, and counts toward the time to answer', async () => {
  const latencyMs = ({ kind }) => (kind === 'callback' ? 300 : 0);
  const { hello } = await connect({ answerWithinMs: 100, latencyMs });

  await expect((await hello()).got.reply('Hello')).rejects.toMatchObject({ code: 10062 });
});

/** Makes a call through an agent that never closes a connection by itself. */
async function callThrough(agent, sandbox) {
  const [response] = await once(get(`${sandbox.apiUrl}/v10/gateway/bot`, { agent }), 'response');
  await once(response.resume(), 'close');
}

test('a connection is kept alive, and counted once', async () => {
  const [sandbox, agent] = [await open(), new Agent({ keepAlive: true, maxSockets: 1 })];
  await callThrough(agent, sandbox);
  await callThrough(agent, sandbox);

  expect(sandbox.connections).toEqual({ accepted: 1 });
});

test('with an idle time-out it is closed', async () => {
  const [sandbox, agent] = [await open({ idleTimeoutMs: 500 }), new Agent({ keepAlive: true })];
  await callThrough(agent, sandbox);
  await vi.waitFor(() => expect(agent.freeSockets).toEqual({}), 10_000);
  await callThrough(agent, sandbox);

  expect(sandbox.connections).toEqual({ accepted: 2 });
});
