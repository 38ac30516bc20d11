import { afterAll, onTestFinished } from 'vitest';
import { startPostgres } from '../support/postgres.js';

/** One server for all the tests of a file. */
export async function sharedPostgres() {
  const postgres = await startPostgres();
  afterAll(postgres.stop);
  return postgres;
}

export async function newPostgres(options?) {
  const postgres = await startPostgres(options);
  onTestFinished(postgres.stop);
  return postgres;
}
