import { commands } from '../commands/index.js';
import { inviteUrl } from '../src/discord/application.js';
import { type Checkup, openCheckup } from '../src/discord/checkup.js';
import { endpointProblem, installProblem } from '../src/discord/registration.js';
import { checkNode } from '../src/host/node-version.js';
import { loadSettings, requireToken, type Settings } from '../src/host/settings.js';
import { openStore } from '../src/store/open.js';
import { OperatorError } from '../src/text/operator-error.js';

/** Each says what it found, or throws an OperatorError with the remedy. */
const APPLICATION_CHECKS: Record<string, (checkup: Checkup) => Promise<string>> = {
  async Commands({ commandsAreCurrent }) {
    if (await commandsAreCurrent(commands.map(({ definition }) => definition)))
      return 'Registered and up to date.';
    throw new OperatorError('They are missing or out of date: start the bot, which registers them.');
  },
  'Install contexts': async ({ application }) =>
    unless(installProblem(application), 'Servers and users can both install the bot.'),
  'Interactions endpoint': async ({ application }) =>
    unless(endpointProblem(application), 'None is set, so commands reach the bot.'),
};

/** Prints a line a check, then the invite link. Any failure makes the exit status 1. */
export async function doctor(): Promise<void> {
  await check(
    'Node',
    async () => checkNode(process.versions.node),
    (version) => `Version ${version} is supported.`,
  );
  const settings = await check(
    'Settings',
    async () => loadSettings(),
    () => 'All are valid.',
  );

  const store = await check('Database', settings && (() => tryStore(settings)), ({ finding }) => finding);
  for (const warning of store?.warnings ?? []) print('warn', 'Database', warning);

  const checkup = await check(
    'Token',
    settings && (() => openCheckup(requireToken(settings), settings.apiUrl)),
    ({ application }) => `Discord accepts it, for the application ${JSON.stringify(application.name)}.`,
  );
  for (const [name, run] of Object.entries(APPLICATION_CHECKS)) {
    await check(name, checkup && (() => run(checkup)), (finding) => finding);
  }
  if (checkup) console.log(`\nInvite link: ${inviteUrl(checkup.application.id)}`);
}

/** Without `run`, the check is one that needs an earlier one to pass. */
async function check<T>(
  name: string,
  run: (() => Promise<T>) | undefined,
  describe: (found: T) => string,
): Promise<T | undefined> {
  try {
    const found = await run?.();
    if (found === undefined) print('skip', name, 'Not checked until the failure above is mended.');
    else print('ok', name, describe(found));
    return found;
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    print('FAIL', name, error.message);
    process.exitCode = 1;
    return undefined;
  }
}

async function tryStore({
  databaseUrl,
}: Settings): Promise<{ finding: string; warnings: readonly string[] }> {
  const store = await openStore(databaseUrl);
  await store.close();
  return {
    finding: `${store.location} ${store.isNew ? 'is new, and ' : ''}can be written.`,
    warnings: store.warnings,
  };
}

function unless(problem: string | undefined, finding: string): string {
  if (problem) throw new OperatorError(problem);
  return finding;
}

function print(verdict: 'ok' | 'warn' | 'FAIL' | 'skip', name: string, text: string): void {
  console.log(`${verdict.padEnd(4)}  ${name}: ${text}`);
}
