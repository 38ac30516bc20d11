// Compiles the bot into dist. ready.mjs loads this before anything is installed, so esbuild is imported late.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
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

const SOURCES = ['bin', 'commands', 'src'];
const BUILD_SETTINGS = ['package-lock.json', 'tsconfig.json', 'scripts/build.mjs'].filter(existsSync);
const PAGE = 'src/demo/page';
const BUNDLED_IN_PAGE = ['discord-markdown-parser', '@fontsource/inter'];
const STAMP = 'dist/.fingerprint';

export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint();
}

/** Replaces dist a file at a time, so that a bot or a test that is running from it never finds one missing. */
export async function build() {
  console.error('Building...');
  const stamp = fingerprint();
  mkdirSync('dist', { recursive: true });
  rmSync(STAMP, { force: true });
  const staging = mkdtempSync('dist/.staging-');
  process.once('exit', () => rmSync(staging, { recursive: true, force: true }));

  // Checking the types is the job of `npm run check`.
  const tsc = ['node_modules/typescript/bin/tsc', '--noCheck', '--outDir', staging];
  const { status } = spawnSync(process.execPath, tsc, { stdio: ['ignore', 2, 2], windowsHide: true });
  if (status !== 0) process.exit(status ?? 1);
  chmodSync(join(staging, 'bin/rps-bot.js'), 0o755);
  copyScoreFont(join(staging, 'src/discord/views/score-image'));
  for (const staged of filesUnder(staging)) {
    const target = join('dist', relative(staging, staged));
    mkdirSync(dirname(target), { recursive: true });
    renameSync(staged, target);
  }
  removeOrphans();
  await bundlePage();
  writeFileSync(STAMP, stamp);
}

/** The score picture needs one file of a 5 MB package, which a host is thus spared. */
function copyScoreFont(folder) {
  const inter = 'node_modules/@fontsource/inter';
  copyFileSync(`${inter}/files/inter-latin-700-normal.woff2`, join(folder, 'inter.woff2'));
  copyFileSync(`${inter}/LICENSE`, join(folder, 'inter-LICENSE.txt'));
}

/** The demo's page is bundled, so that what it is made from need not be installed to run it. */
async function bundlePage() {
  const esbuild = await import('esbuild');
  await esbuild.build({
    entryPoints: ['main.ts', 'page.css', 'index.html', 'icon.svg'].map((name) => `${PAGE}/${name}`),
    outdir: `dist/${PAGE}`,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    assetNames: '[name]',
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
    logLevel: 'warning',
  });
  await esbuild.stop();
  const licences = BUNDLED_IN_PAGE.map(
    (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`)}`,
  );
  writeFileSync(`dist/${PAGE}/THIRD-PARTY-LICENSES.txt`, licences.join('\n\n'));
}

/**
 * Removes each module whose source has gone, which would otherwise end up in the package. It goes by the
 * `.d.ts` files, because the page's bundle has none and must stay.
 */
function removeOrphans() {
  const compiled = SOURCES.flatMap((folder) => filesUnder(join('dist', folder)));
  for (const types of compiled.filter((file) => file.endsWith('.d.ts'))) {
    const name = types.slice(0, -'.d.ts'.length);
    if (['ts', 'js'].some((type) => existsSync(`${relative('dist', name)}.${type}`))) continue;
    for (const file of [types, `${name}.js`]) rmSync(file, { force: true });
  }
}

/** Hashes the contents, since checkouts, copies and image layers all change the times of files. */
function fingerprint() {
  const hash = createHash('sha256');
  for (const file of [...BUILD_SETTINGS, ...SOURCES.flatMap(filesUnder)]) {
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
