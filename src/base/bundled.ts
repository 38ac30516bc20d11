import { OperatorError } from './operator-error.js';

/** For the parts that need files of their own, which a bundler leaves behind: SQLite and the score picture. */
export function refuseIfBundled(): void {
  // In a bundle this is the bundle's own address, or undefined.
  if (import.meta.url?.includes('/base/bundled.')) return;
  throw new OperatorError(
    'rps-bot has been bundled, so it cannot find its files. Mark it external (in esbuild, --external:rps-bot), and install it beside the bundle.',
  );
}
