// This file is JavaScript and imports nothing, because scripts/ready.mjs runs it before there is a build.

/**
 * Gives the remedy, unless `engines` in package.json allows the version.
 * @param {string} version
 * @returns {string | undefined}
 */
export function nodeProblem(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if ((major === 20 && minor >= 20) || (major === 22 && minor >= 12) || major > 22) return undefined;
  return `Node ${version} is not supported: install Node 24, 22.12 or 20.20, or a later release of one.`;
}
