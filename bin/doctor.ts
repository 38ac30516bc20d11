import { OperatorError } from '../src/base/operator-error.js';
import { inviteUrl } from '../src/discord/setup/application.js';
import { type Checkup, openCheckup } from '../src/discord/setup/checkup.js';
import { endpointProblem, installProblem } from '../src/discord/setup/registration.js';
import { definitions } from '../src/game-service.js';
import { backupFolder } from '../src/host/backups/folder.js';
import { inspectBackups } from '../src/host/backups/inspect.js';
import { proxyWarning, sourcesOf } from '../src/host/environment.js';
import { nodeProblem } from '../src/host/node-version.js';
import { loadSettings, requireToken, type Settings } from '../src/host/settings.js';
import { COLLECTIONS } from '../src/referee/documents/collections.js';
import { inspectStore } from '../src/store/inspect.js';

type Verdict = 'ok' | 'warn' | 'FAIL' | 'skip';
type Report = (verdict: Verdict, name: string, text: string) => void;

/** Prints a line a check, then the invite link. Any failure makes the exit status 1. */
export async function doctor(): Promise<void> {
  const invite = await examine(loadSettings, (verdict, name, text) => {
    console.log(`${verdict.padEnd(4)}  ${name}: ${text}`);
    if (verdict === 'FAIL') process.exitCode = 1;
  });
  if (invite) console.log(`\nInvite link: ${invite}`);
}

/** Runs every check whose input could be had, and gives the invite link if the token works. */
export async function examine(load: () => Settings, report: Report): Promise<string | undefined> {
  let settings: Settings | undefined;
  let databaseLocation: string | undefined;
  let checkup: Checkup | undefined;

  /** `run` says what it found, or throws an OperatorError with the remedy. */
  async function check<T>(
    name: string,
    input: T | undefined,
    run: (input: T) => string | Promise<string>,
  ): Promise<void> {
    if (input === undefined) return report('skip', name, 'Not checked until the failure above is mended.');
    try {
      report('ok', name, await run(input));
    } catch (error) {
      if (!(error instanceof OperatorError)) throw error;
      report('FAIL', name, error.message);
    }
  }

  await check('Node', process.versions.node, (version) =>
    passUnless(nodeProblem(version), `Version ${version} is supported.`),
  );
  await check('Settings', load, () => {
    settings = load();
    return `All are valid. ${sourcesOf()}`;
  });
  await check('Database', settings, async ({ databaseUrl }) => {
    const store = await inspectStore(databaseUrl, COLLECTIONS);
    databaseLocation = store.location;
    for (const warning of store.warnings) report('warn', 'Database', warning);
    return passUnless(
      store.problem,
      `${store.location} ${store.isNew ? 'is new' : 'is undamaged'}, and can be written.`,
    );
  });
  const backups = settings?.backups;
  if (backups) {
    await check('Backups', databaseLocation, (location) =>
      inspectBackups(backupFolder(backups.dir, location), (warning) => report('warn', 'Backups', warning)),
    );
  }
  const proxy = proxyWarning();
  if (proxy) report('warn', 'Network', proxy);
  await check('Token', settings, async (loaded) => {
    checkup = await openCheckup(requireToken(loaded), loaded.apiUrl);
    return `Discord accepts it, for the application ${JSON.stringify(checkup.application.name)}.`;
  });
  await check('Commands', checkup, ({ checkCommands }) => checkCommands(definitions));
  await check('Install contexts', checkup, ({ application }) =>
    passUnless(installProblem(application), 'Servers and users can both install the bot.'),
  );
  await check('Interactions endpoint', checkup, ({ application }) =>
    passUnless(endpointProblem(application), 'None is set, so commands reach the bot.'),
  );
  return checkup && inviteUrl(checkup.application.id);
}

/** Gives the finding of a check that passed, or fails the check with its problem. */
function passUnless(problem: string | undefined, finding: string): string {
  if (problem) throw new OperatorError(problem);
  return finding;
}
