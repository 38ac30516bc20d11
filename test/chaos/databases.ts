import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { startPostgres } from '../support/postgres.js';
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

  // With the default of once a second, a Redis that is killed on a slow disk can forget what it confirmed.
  redis: async () => onServer('Redis', await startRedis(['--appendfsync', 'always'])),
  postgres: async () => onServer('Postgres', await startPostgres({ durable: true })),
};

function onServer(name: string, server): Database {
  async function freeze() {
    server.freeze();
    return server.thaw;
  }
  const outages = {
    [`${name} restarted`]: () => server.kill().then(() => server.restart),
    [`${name} frozen`]: freeze,
  };
  return { url: server.url, outages, stop: server.stop };
}
