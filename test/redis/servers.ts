import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createClient } from '@keyv/redis';
import { onTestFinished } from 'vitest';
import { startRedis } from '../support/redis.js';

export async function newRedis(...settings) {
  const redis = await startRedis(settings);
  onTestFinished(redis.stop);
  return redis;
}

export async function command(redis, ...words) {
  const client = await createClient({ url: redis.url, disableClientInfo: true }).connect();
  return client.sendCommand(words).finally(() => client.destroy());
}

/** Stands between a store and its server. After `loseNextAnswerTo(word)`, it hangs up in place of that answer. */
export async function newProxy(redis) {
  let doomedWord = '';
  const proxy = createServer((client) => {
    const server = connect(redis.port, '127.0.0.1');
    let doomed = false;
    client.on('data', (data) => {
      if (doomedWord && data.includes(doomedWord)) [doomed, doomedWord] = [true, ''];
      server.write(data);
    });
    server.on('data', (data) => (doomed ? client.destroy() : client.write(data)));
    for (const [one, other] of [
      [client, server],
      [server, client],
    ])
      one.on('error', () => {}).on('close', () => other.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return {
    url: `redis://127.0.0.1:${proxy.address().port}`,
    loseNextAnswerTo(word) {
      doomedWord = word;
    },
  };
}
