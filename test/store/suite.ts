import { describe } from 'vitest';
import { adapterSuite } from './adapter-suite.js';
import { backupSuite } from './backup-suite.js';
import { damageSuite } from './damage-suite.js';
import { documentsSuite } from './documents-suite.js';
import { indexesSuite } from './indexes-suite.js';

/**
 * What every backend must do. `newUrl` gives the address of an empty database. A Keyv serves one process, and a
 * restore into Postgres cannot see a bot.
 */
export function storeSuite(newUrl, { servesProcesses = true, seesBots = true } = {}) {
  describe('documents', () => documentsSuite(newUrl, { servesProcesses }));
  describe('as a Keyv adapter', () => adapterSuite(newUrl));
  describe('indexes', () => indexesSuite(newUrl));
  describe('damage', () => damageSuite(newUrl));
  describe('backup', () => backupSuite(newUrl, { servesProcesses, seesBots }));
}
