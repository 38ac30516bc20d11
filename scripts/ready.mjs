// Installs and builds whatever is missing or out of date, so that each npm script works on a fresh clone.
// It runs before anything is installed, so it may import no package.
//   --runtime     Once the bot is built, do without the development dependencies, which many hosts remove.
//   --no-install  Only build. This is for `prepare`, which a package manager runs during its own install.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** What pnpm, Yarn, Bun and Deno leave behind. They pick their own versions, and npm cannot update their work. */
const OTHER_MANAGERS = [
  ...['.modules.yaml', '.yarn-integrity', '.yarn-state.yml', '.deno'].map((name) => `node_modules/${name}`),
  'bun.lock',
  'bun.lockb',
];

// The archive that `npm pack` makes comes built, and lacks the two files imported below.
if (!existsSync('scripts/build.mjs')) process.exit(0);

const { nodeProblem } = await import('../src/host/node-version.js');
const problem = nodeProblem(process.versions.node);
if (problem) stop(problem);

const { build, isBuilt } = await import('./build.mjs');
const built = isBuilt();
const needsDev = !built || !process.argv.includes('--runtime');

if (process.argv.includes('--no-install')) {
  if (!built && !['typescript', 'esbuild'].every(isPresent)) leaveUnbuilt();
} else if (existsSync('node_modules') && OTHER_MANAGERS.some(existsSync)) {
  const { dependencies, devDependencies } = readJson('package.json');
  const wanted = Object.keys({ ...dependencies, ...(needsDev && devDependencies) });
  const missing = wanted.find((name) => !isPresent(name));
  if (missing) stop(`${missing} is missing: install again with the package manager that made node_modules.`);
} else if (!matchesLockFile()) {
  install();
}
if (!built) await build();

/** Optional packages are left out, since they differ by platform. */
function matchesLockFile() {
  if (!existsSync('package-lock.json')) return false;
  return Object.entries(readJson('package-lock.json').packages).every(([folder, wanted]) => {
    if (folder === '' || wanted.optional || (!needsDev && (wanted.dev || wanted.devOptional))) return true;
    const manifest = `${folder}/package.json`;
    return existsSync(manifest) && readJson(manifest).version === wanted.version;
  });
}

function install() {
  // This is npm's own script, because on Windows `npm` is a batch file that only a shell can start.
  const npm = process.env.npm_execpath;
  if (!npm?.endsWith('npm-cli.js')) stop('The dependencies are missing or out of date: run `npm ci`.');
  console.error('Installing the dependencies...');
  // Every binary comes inside its package, so no install script is needed. --include=dev overrides
  // NODE_ENV=production, and --no-dry-run an outer `npm pack --dry-run`.
  const flags = '--no-save --include=dev --ignore-scripts --no-dry-run --no-audit --no-fund'.split(' ');
  const { status } = spawnSync(process.execPath, [npm, 'install', ...flags], {
    stdio: ['ignore', 2, 2],
    windowsHide: true,
  });
  if (status !== 0) process.exit(status ?? 1);
}

function leaveUnbuilt() {
  if (process.env.npm_config_global) {
    stop('npm cannot build a global install from git: install the tarball that `npm pack` makes.');
  }
  console.error(
    'Not built, as the development dependencies are missing: `npm start` will install them and build.',
  );
  process.exit(0);
}

function isPresent(name) {
  return existsSync(`node_modules/${name}`);
}

function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}

function stop(sentence) {
  console.error(sentence);
  process.exit(1);
}
