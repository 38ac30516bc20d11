import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { startRedis } from '../support/redis.js';

/** Takes the store away, and resolves to the function that brings it back. */
export type Outage = () => Promise<() => unknown>;

export interface Database {
  readonly url: string;
  readonly outages: Record<string, Outage>;
  stop?(): Promise<void>;
}

export const BACKENDS: Record<string, (folder: string) => Promise<Database>> = {
  async sqlite(folder) {
    const file = join(folder, 'rps.db');
    async function lock() {
      const rival = new DatabaseSync(file, { timeout: 30_000 });
      rival.exec('BEGIN IMMEDIATE');
      return () => rival.close();
    }
    return { url: `sqlite://${file}`, outages: { 'SQLite locked': lock } };
  },

  async redis() {
    // With the default of once a second, a Redis that is killed on a slow disk can forget what it confirmed.
    const redis = await startRedis(['--appendfsync', 'always']);
    async function freeze() {
      redis.freeze();
      return redis.thaw;
    }
    const outages = {
      'Redis restarted': () => redis.kill().then(() => redis.restart),
      'Redis frozen': freeze,
    };
    return { url: redis.url, outages, stop: redis.stop };
  },
};
