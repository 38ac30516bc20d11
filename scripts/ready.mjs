// Installs and builds whatever is missing or out of date, so that each npm script works on a fresh clone.
// It runs before anything is installed, so it may import only Node's own modules.
import { parseArgs } from 'node:util';
import { build, canBuild, isBuilt } from './build.mjs';
import { install, isInstalled } from './install.mjs';

const { values: flags } = parseArgs({
  options: {
    // The bot needs no development tools once it is built, and many hosts remove them.
    runtime: { type: 'boolean' },
    // npm is itself in the middle of an install.
    'no-install': { type: 'boolean' },
  },
});

// An older Node would fail half-way through the install or the build, with a trace.
const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 20)) {
  console.error(
    `rps-bot cannot run on Node ${process.versions.node}: install a current one from https://nodejs.org.`,
  );
  process.exit(1);
}

const built = isBuilt();
if (flags['no-install']) {
  if (!built && !canBuild()) leaveUnbuilt();
} else if (!isInstalled({ tools: !(built && flags.runtime) })) {
  install();
}
if (!built) build();

function leaveUnbuilt() {
  if (process.env.npm_config_global) {
    console.error('npm cannot build a global install from git: install the tarball that `npm pack` makes.');
    process.exit(1);
  }
  console.error('Not built, as the development dependencies are missing: `npm start` will see to both.');
  process.exit(0);
}
