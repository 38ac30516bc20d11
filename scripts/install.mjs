import { existsSync, readFileSync } from 'node:fs';
import { runNode } from './run.mjs';

/** Whether node_modules has the versions of the lock file. Optional packages differ by platform. */
export function isInstalled({ tools }) {
  return Object.entries(readJson('package-lock.json').packages).every(([folder, wanted]) => {
    if (folder === '' || wanted.optional || (!tools && (wanted.dev || wanted.devOptional))) return true;
    return (
      existsSync(`${folder}/package.json`) && readJson(`${folder}/package.json`).version === wanted.version
    );
  });
}

export function install() {
  // npm's own script, because on Windows `npm` is a batch file that only a shell can start.
  const npm = process.env.npm_execpath;
  if (!npm?.endsWith('npm-cli.js')) {
    console.error('The dependencies are missing or out of date: run `npm ci`.');
    process.exit(1);
  }
  console.error('Installing the dependencies...');
  // Every binary comes inside its package, so no install script is needed. The flags of an outer
  // `npm pack --dry-run`, and NODE_ENV=production, would otherwise carry over.
  runNode(
    npm,
    'install',
    '--no-save',
    '--include=dev',
    '--ignore-scripts',
    '--no-dry-run',
    '--no-audit',
    '--no-fund',
  );
}

function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}
