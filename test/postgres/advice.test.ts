import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { describeFailure } from '../../src/store/postgres/failures.js';
import { addPoint } from '../store/accounts.js';
import { failureOf, open } from '../store/fixtures.js';
import { discordForCli } from '../support/cli-bot.js';
import { PASSWORD, sql, startPgBouncer, startPostgres } from '../support/postgres.js';
import { ROOT, runCli } from '../support/process.js';
import { newPostgres, sharedPostgres } from './servers.js';

const BACKUP = join(ROOT, 'test/fixtures/format-1/backup.jsonl');
const [plain, tls] = [await sharedPostgres(), await startPostgres({ tls: 'DNS:localhost' })];
const pooler = await startPgBouncer(plain);
afterAll(() => Promise.all([tls.stop(), pooler.stop()]));

async function refusal(url) {
  const error = await failureOf(openStore(url));
  expect(error.name).toBe('OperatorError');
  expect(error.message).toMatch(/^.*\.$/);
  expect(error.message).not.toContain('hunter');
  return error.message;
}

const ROOT_CERT = `sslrootcert=${tls.certificate}`;

// The TLS server admits nothing else, and its certificate is self-signed, as Heroku's is.
test.each([
  ['Heroku and Render', tls.url],
  ['Railway', tls.url.replace('postgres://', 'postgresql://')],
  ['Neon', `${tls.url}?sslmode=require&channel_binding=require`],
  ['Supabase', `${pooler.through(plain.url)}?pgbouncer=true&supa=base-pooler.x`],
  ['allow, with TLS', `${tls.url}?sslmode=allow`],
  ['allow, without', `${plain.url}?sslmode=allow`],
  ['prefer, without', `${plain.url}?sslmode=prefer`],
  ['disable', `${plain.url}?sslmode=disable`],
  ['verify-ca, under another name', `${tls.url}?sslmode=verify-ca&${ROOT_CERT}`],
  ['verify-full', `${tls.url.replace('127.0.0.1', 'localhost')}?sslmode=verify-full&${ROOT_CERT}`],
])('an address in the style of %s works', async (_, url) => {
  const store = await open(url);
  expect(await addPoint(store, 'ann')).toBeGreaterThan(0);
  expect(store.location).toMatch(/^postgres(ql)?:\/\/[\w.]+:\d+\/postgres$/);
});

test.each([
  ['check sslmode', `${tls.url}?sslmode=disable`],
  ['check sslmode', `${plain.url}?sslmode=require`],
  ['check sslmode', `${plain.url}?ssl=true`],
  ['add sslrootcert', `${tls.url}?sslmode=verify-ca`],
  ['add sslrootcert', `${tls.url}?sslmode=verify-full`],
  ['add sslrootcert', `${tls.url}?sslrootcert=system`],
  ['add sslrootcert', `${tls.url}?sslmode=require&sslrootcert=missing.pem`],
  ['as the certificate names it', `${tls.url}?sslmode=verify-full&${ROOT_CERT}`],
  ['must be one of', `${plain.url}?sslmode=yes`],
  ['user name and password', tls.url.replace(PASSWORD, 'hunter3')],
  ['user name and password', pooler.through(plain.url).replace(PASSWORD, 'hunter3')],
  ['user name and password', plain.url.replace(`:${PASSWORD}`, '')],
  ["database's password in its place", plain.url.replace(PASSWORD, '[YOUR-PASSWORD]')],
  ['not a Postgres address', plain.url.replace(PASSWORD, 'hunter#2')],
  ['create that database', `${plain.url}x`],
  ['create that database', pooler.through(`${plain.url}x`)],
])('the advice "%s" is given in case %#', async (advice, url) => {
  expect(await refusal(url)).toContain(advice);
});

test("a host's PGSSLMODE=no-verify, which is pg's own word, means require", async () => {
  vi.stubEnv('PGSSLMODE', 'no-verify');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await addPoint(await open(tls.url), 'ann')).toBeGreaterThan(0);
  expect(await refusal(plain.url)).toContain('check sslmode');
});

test("a host's private name, or one with only IPv6, leads to its public address", () => {
  for (const code of ['ENOTFOUND', 'ENETUNREACH']) {
    expect(describeFailure('db', Object.assign(new Error(code), { code }))).toMatch(
      /Render.*Railway.*Supabase/,
    );
  }
});

test('every command gives the sentence, and never the password', async () => {
  const env = { ...(await discordForCli()).env, DATABASE_URL: plain.url.replace(PASSWORD, 'hunter3') };
  for (const args of [['start'], ['doctor'], ['backup', 'b.jsonl'], ['restore', BACKUP]]) {
    const { status, stdout, stderr } = await runCli(args, { env });
    expect([status, stdout + stderr], args[0]).toEqual([
      1,
      expect.stringContaining('user name and password'),
    ]);
    expect(stdout + stderr).not.toContain('hunter');
  }
});

test('a missing right is named, and the remedy works', async () => {
  const url = await plain.newDatabase();
  await sql(url, `CREATE USER guest PASSWORD '${PASSWORD}'`);
  const asGuest = url.replace('bot:', 'guest:');
  expect(await refusal(asGuest)).toContain('owner of the schema rps_bot');

  await sql(url, 'CREATE SCHEMA rps_bot AUTHORIZATION guest');
  expect(await addPoint(await open(asGuest), 'ann')).toBe(1);
});

test('a user who may only read and update is refused at the start', async () => {
  const url = await plain.newDatabase();
  await open(url);
  await sql(
    url,
    `CREATE USER editor PASSWORD '${PASSWORD}'; GRANT USAGE ON SCHEMA rps_bot TO editor;
     GRANT SELECT, UPDATE ON ALL TABLES IN SCHEMA rps_bot TO editor`,
  );
  expect(await refusal(url.replace('bot:', 'editor:'))).toContain('owner of the schema rps_bot');
});

test('a full disk is named, in play and at a start', async () => {
  const url = await plain.newDatabase();
  const store = await open(url);
  // A test cannot fill a disk without being root, so a trigger gives the error that Postgres would.
  await sql(
    url,
    `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
     CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON rps_bot.documents EXECUTE FUNCTION fail()`,
  );

  expect(await failureOf(addPoint(store, 'ann'))).toMatchObject({
    message: expect.stringContaining('disk is full'),
    mayHaveCommitted: false,
  });
  expect(await refusal(url)).toContain('disk is full');
});

test('a server that is frozen or down stops the start with a sentence', async () => {
  const postgres = await newPostgres();
  postgres.freeze();
  expect(await refusal(postgres.url)).toMatch(/timeout.*that it is running/);
  await postgres.kill();
  expect(await refusal(postgres.url)).toMatch(/ECONNREFUSED.*that it is running/);
});

test("a database that cannot hold every player's name is refused at the start", async () => {
  for (const name of ['win1252', 'sql_ascii'])
    await sql(plain.url, `CREATE DATABASE ${name} ENCODING ${name} LOCALE_PROVIDER libc TEMPLATE template0`);

  expect(await refusal(plain.url.replace(/postgres$/, 'win1252'))).toContain("ENCODING 'UTF8'");
  const store = await open(plain.url.replace(/postgres$/, 'sql_ascii'));
  await addPoint(store, '石✊');
  expect(await addPoint(store, '石✊')).toBe(2);
});
