import { type SandboxOptions, startSandbox as start } from '../../src/sandbox/sandbox.js';
import { recordRequests } from '../contract/record.js';

/** The way for a test to start a sandbox, so that `npm run test:contract` sees its requests. */
export async function startSandbox(options?: SandboxOptions) {
  const sandbox = await start(options);
  recordRequests(sandbox);
  return sandbox;
}
