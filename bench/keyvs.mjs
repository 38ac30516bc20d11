import KeyvPostgres from '@keyv/postgres';
import { Keyv } from 'keyv';
import { KeyvFile } from 'keyv-file';

/** A Keyv with its adapter's defaults, at a Postgres address, in a file, or else in memory. */
export function keyvAt(place) {
  if (!place) return new Keyv();
  const isServer = place.startsWith('postgres:');
  return new Keyv(isServer ? new KeyvPostgres({ uri: place }) : new KeyvFile({ filename: place }));
}
