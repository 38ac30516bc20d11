import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { runNode } from './run.mjs';

const SOURCES = ['bin', 'commands', 'src'];
const RECIPE = ['package-lock.json', 'tsconfig.json', 'scripts/build.mjs', 'scripts/build-page.mjs'];
const STAMP = 'dist/.fingerprint';

export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint();
}

export function canBuild() {
  return ['typescript', 'esbuild'].every((tool) => existsSync(`node_modules/${tool}`));
}

/** Replaces dist a file at a time, so that a bot or a test that is running from it never finds one missing. */
export function build() {
  console.error('Building...');
  const stamp = fingerprint();
  mkdirSync('dist', { recursive: true });
  rmSync(STAMP, { force: true });
  const staging = mkdtempSync('dist/.staging-');
  process.once('exit', () => rmSync(staging, { recursive: true, force: true }));

  // Checking the types is the job of `npm run check`.
  runNode('node_modules/typescript/bin/tsc', '--noCheck', '--outDir', staging);
  chmodSync(join(staging, 'bin/rps-bot.js'), 0o755);
  for (const staged of filesUnder(staging)) {
    const target = join('dist', relative(staging, staged));
    mkdirSync(dirname(target), { recursive: true });
    renameSync(staged, target);
  }
  removeOrphans();
  runNode('scripts/build-page.mjs');
  writeFileSync(STAMP, stamp);
}

/** A module whose source has gone would otherwise end up in the package. */
function removeOrphans() {
  const compiled = SOURCES.flatMap((folder) => filesUnder(join('dist', folder)));
  for (const types of compiled.filter((file) => file.endsWith('.d.ts'))) {
    const name = types.slice(0, -'.d.ts'.length);
    if (existsSync(`${relative('dist', name)}.ts`)) continue;
    for (const file of [types, `${name}.js`]) rmSync(file, { force: true });
  }
}

/** Of contents, since checkouts, copies and image layers all change the times of files. */
function fingerprint() {
  const hash = createHash('sha256');
  for (const file of [...RECIPE, ...SOURCES.flatMap(filesUnder)]) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}
