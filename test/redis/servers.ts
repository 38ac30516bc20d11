import { createClient } from '@redis/client';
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
