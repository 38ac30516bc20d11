import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Flag } from '../../src/sandbox/constants.js';
import { row } from '../sandbox/setup.js';
import { serve } from './setup.js';

const JSON_TYPE = { 'content-type': 'application/json' };
const files = [{ name: 'a.png', attachment: Buffer.from('picture') }];
const whisper = (got) => got.reply({ content: 'Psst', components: [row('go')], files, flags: Flag.private });

/** Unlike `fetch`, this sends any Host and any path as given. */
async function statusOf(url: string, options: object, body?: string) {
  const [response] = await once(request(url, options).end(body), 'response');
  return response.resume().statusCode;
}

test('only its own page is served', async () => {
  const { url } = await serve(whisper);
  const post = (body: string, headers = {}) =>
    statusOf(`${url}players/0`, { method: 'POST', headers: { ...JSON_TYPE, ...headers } }, body);
  const hi = JSON.stringify({ type: 'send', text: 'Hi' });

  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'self'");
  expect(await statusOf(url, { headers: { host: `localhost:${new URL(url).port}` } })).toBe(200);
  expect(await statusOf(url, { headers: { host: 'localhost.example.com' } })).toBe(403);
  expect(await statusOf(url, { path: '/../../../package.json' })).toBe(404);
  expect(await statusOf(url, { path: '/main.ts' })).toBe(404);
  expect(await post(hi, { origin: new URL(url).origin })).toBe(200);
  expect(await post(hi, { origin: 'https://example.com' })).toBe(403);
  expect(await post(hi, { origin: 'null' })).toBe(403);
  expect(await post(hi, { 'content-type': 'text/plain' })).toBe(415);
  expect(await post(hi, { 'transfer-encoding': 'chunked' })).toBe(411);
  expect(await post(hi.padEnd(20_000))).toBe(413);
  expect(await post('{')).toBe(400);
  expect(await post('{"type":"language","locale":7}')).toBe(400);

  const socket = `${url.replace('http', 'ws')}players/0`;
  await expect(once(new WebSocket(socket, { origin: 'https://example.com' }), 'open')).rejects.toThrow('403');
  const [snapshot] = await once(new WebSocket(socket), 'message');
  expect(JSON.parse(snapshot).entries).toMatchObject([{ kind: 'chat', text: 'Hi' }]);
});

test('a private reply, its buttons and its files are for one player', async () => {
  const { room, url } = await serve(whisper);
  await room.act(0, { type: 'send', text: '/hello' });
  const [{ id: messageId, files }] = room.snapshot(0).entries;
  const file = new URL(files['attachment://a.png'], url).href;

  expect(room.snapshot(1).entries).toEqual([]);
  expect(await room.act(1, { type: 'press', messageId, customId: 'go' })).toHaveProperty('error');
  expect(await (await fetch(file)).text()).toBe('picture');
  expect((await fetch(file.replace('/files/0', '/files/1'))).status).toBe(404);
  await room.act(0, { type: 'dismiss', messageId });
  expect(room.snapshot(0).entries).toEqual([]);
});

test('players are added and given a language, and only the first manages the server', async () => {
  const { room } = await serve((got) => got.reply(got.locale));

  expect(await room.act(0, { type: 'add-player', name: ' ann ' })).toEqual({ error: 'ann is here already.' });
  expect(await room.act(0, { type: 'add-player', name: 'Cat' })).toEqual({ playerIndex: 2 });
  await room.act(2, { type: 'language', locale: 'ja' });
  expect(await room.act(2, { type: 'language', locale: 'xx' })).toHaveProperty('error');
  await room.act(2, { type: 'send', text: '/hello' });
  expect((await room.act(2, { type: 'send', text: '/purge' })).error).toContain('no such command');
  await room.act(0, { type: 'send', text: '/purge' });
  expect(room.snapshot(1).entries).toMatchObject([{ content: 'ja' }, { content: 'en-US' }]);
  expect(await room.act(0, { type: 'send', text: '/poll open 99' })).toEqual({
    error: 'hours must be at most 24.',
  });
});
