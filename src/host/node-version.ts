import { OperatorError } from '../base/operator-error.js';

/** Returns the version if `engines` in package.json allows it. */
export function checkNode(version: string): string {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if ((major === 20 && minor >= 20) || (major === 22 && minor >= 12) || major > 22) return version;
  throw new OperatorError(
    `Version ${version} is not supported: install Node 24, 22.12 or 20.20, or a later release of one.`,
  );
}
