import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SECOND } from '../../src/base/time.js';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { userIndex } from '../../src/referee/documents/indexes.js';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { FORMAT_VERSION } from '../../src/store/documents.js';
import { scratchFolder } from '../support/process.js';
import { startWorld } from '../support/world.js';

// Each folder holds what a release stored, and the ids of the buttons that it had posted. Never edit one.
const FORMATS = readdirSync('test/fixtures').filter((name) => name.startsWith('format-'));

const documentsIn = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));

test('the current format has a fixture', () => {
  expect(FORMATS).toContain(`format-${FORMAT_VERSION}`);
});

describe.each(
  FORMATS.flatMap((format) => [
    [format, 'store.db'],
    [format, 'backup.jsonl'],
  ]),
)('%s/%s', (format, source) => {
  const folder = join('test/fixtures', format);

  async function open() {
    const path = join(scratchFolder(), 'rps.db');
    const databaseUrl = `sqlite://${path}`;
    if (source === 'store.db') copyFileSync(join(folder, source), path);
    else await restoreBackup({ databaseUrl, file: join(folder, source), collections: COLLECTIONS });
    return databaseUrl;
  }

  test('opens whole', async () => {
    const file = join(scratchFolder(), 'again.jsonl');
    await writeBackup({ databaseUrl: await open(), file, collections: COLLECTIONS });
    const byName = (path) =>
      Object.fromEntries(documentsIn(path).map((line) => [`${line.collection} ${line.id}`, line]));
    expect(byName(file)).toMatchObject(byName(join(folder, 'backup.jsonl')));
    expect(readFileSync(file, 'utf8')).not.toContain('token');
  });

  test('keeps its records, and its live games go on from their old buttons', async () => {
    const world = await startWorld({ databaseUrl: await open(), testing: false });
    const { ann, ben, cat, mod, sandbox } = world;
    const [second, dan] = [sandbox.addPlace(), world.addPerson('Dan')];
    const buttons = JSON.parse(readFileSync(join(folder, 'buttons.json'), 'utf8'));
    world.skip(10 * SECOND);
    /** The sandbox is new, so an old button needs a new message to stand on. */
    async function press(person, custom_id, place?) {
      const { snapshot } = await person.run('leaderboard', {}, place);
      return person.press(
        { ...snapshot, components: [{ type: 1, components: [{ type: 2, custom_id }] }] },
        custom_id,
      );
    }

    expect((await ben.run('score', { player: ann.user })).text).toMatch(
      /^## 1 win, 0 losses[\s\S]*Rating 1732[\s\S]*1 tournament title[\s\S]*0 wins, 1 loss/,
    );
    expect((await cat.run('leaderboard')).text).toMatch(/your rank is 3 of 3\.\n.*champions/);
    expect((await mod.admin('settings')).text).toContain('tournaments: 4\n');

    expect((await press(ben, buttons.duel.Paper)).text).toContain(`${ann.mention} wins the match`);
    expect((await press(cat, buttons.solo.Rock)).text).toContain('Round 8');
    expect((await press(cat, buttons.challenge.Accept)).buttons).toContain('Rock');
    expect((await press(cat, buttons.bracket.Rock, second)).text).toContain('Cat ✅');
    await world.wait(0);
    expect(await world.store.count(userIndex(dan.id))).toBe(0);
  });
});
