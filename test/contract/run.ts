// Runs the tests with their requests recorded, then holds each request to Discord's OpenAPI description.
import { spawnSync } from 'node:child_process';
import { createReadStream, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { createChecker, type RecordedRequest } from './check.js';
import { RECORD_VARIABLE } from './record.js';

const EXAMPLE_LENGTH = 1500;

const callback = (label: string): RecordedRequest => ({
  method: 'POST',
  path: '/interactions/1/token/callback',
  query: { with_response: 'true' },
  body: {
    type: 4,
    data: { components: [{ type: 1, components: [{ type: 2, style: 1, custom_id: 'a', label }] }] },
  },
});
const SOUND = callback('a'.repeat(80));
const UNSOUND = {
  'an unknown route': { ...SOUND, path: '/interactions/1/token/answer' },
  'a wrong method': { ...SOUND, method: 'PUT' },
  'an id that is not one': { ...SOUND, path: '/interactions/undefined/token/callback' },
  'an unknown query parameter': { ...SOUND, query: { wait: 'true' } },
  'a query parameter of the wrong type': { ...SOUND, query: { with_response: 'yes' } },
  'permissions that are not a number': {
    method: 'PUT',
    path: '/applications/1/commands',
    query: {},
    body: [{ name: 'a', description: 'a', default_member_permissions: 'all' }],
  },
  'a nonce that is too long': {
    method: 'POST',
    path: '/channels/1/messages',
    query: {},
    body: { content: 'a', nonce: 'a'.repeat(26) },
  },
  'a body on a route that takes none': {
    ...SOUND,
    method: 'PUT',
    path: '/guilds/1/members/1/roles/1',
    query: {},
  },
  'no body': { ...SOUND, body: undefined },
  'a label that is too long': callback('a'.repeat(81)),
};

const [file, ...testFilters] = process.argv.slice(2);
const check = loadChecker();
proveItCanFail();
const folder = mkdtempSync(join(tmpdir(), 'rps-contract-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const testsPassed = runTests();
await checkRecordings();
if (!testsPassed) fail('The tests themselves failed.');

function fail(reason: string): never {
  console.error(reason);
  process.exit(1);
}

function loadChecker() {
  if (!file)
    fail('Give the path of openapi.json from discord/discord-api-spec: npm run test:contract -- <path>');
  try {
    return createChecker(JSON.parse(readFileSync(file, 'utf8').trim()));
  } catch (error) {
    fail(`${file} cannot be read as an OpenAPI description: ${error.message}`);
  }
}

function proveItCanFail() {
  const faults = check(SOUND);
  if (faults.length > 0) fail(`${file} refuses a sound request (${faults}): is it Discord's description?`);
  for (const [name, request] of Object.entries(UNSOUND)) {
    if (check(request).length === 0) fail(`The check let through a request with ${name}.`);
  }
  console.log(`The check refuses all ${Object.keys(UNSOUND).length} requests that are wrong on purpose.`);
}

function runTests() {
  const vitest = fileURLToPath(new URL('vitest.mjs', import.meta.resolve('vitest/package.json')));
  const { status } = spawnSync(
    process.execPath,
    [vitest, 'run', '--project', 'default', '--project', 'isolated', ...testFilters],
    {
      stdio: 'inherit',
      env: { ...process.env, [RECORD_VARIABLE]: folder },
    },
  );
  return status === 0;
}

async function checkRecordings() {
  let checked = 0;
  let broken = 0;
  const shown = new Set<string>();
  for (const name of readdirSync(folder)) {
    for await (const line of createInterface(createReadStream(join(folder, name)))) {
      const faults = check(JSON.parse(line)).join('\n');
      checked += 1;
      if (faults === '') continue;
      broken += 1;
      if (!shown.has(faults)) console.error(`${faults}\n  as in ${line.slice(0, EXAMPLE_LENGTH)}\n`);
      shown.add(faults);
    }
  }
  if (checked === 0) fail('No request was recorded, so nothing was checked.');
  if (broken > 0) fail(`${broken} of ${checked} requests break Discord's description.`);
  console.log(`All ${checked} requests agree with Discord's description.`);
}
