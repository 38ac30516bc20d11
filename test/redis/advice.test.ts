import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createRps } from '../../src/app.js';
import { discordForCli } from '../support/cli-bot.js';
import { freePort, ROOT, runCli, scratchFolder } from '../support/process.js';
import { command, newRedis } from './servers.js';

const BACKUP = join(ROOT, 'test/fixtures/format-1/backup.jsonl');

async function expectEveryCommandToSay(databaseUrl, advice) {
  const env = { ...(await discordForCli()).env, DATABASE_URL: databaseUrl };
  await expect(createRps({ databaseUrl })).rejects.toThrow(advice);
  for (const args of [['start'], ['doctor'], ['backup', 'b.jsonl'], ['restore', BACKUP]]) {
    const { status, stdout, stderr } = await runCli(args, { env });
    expect([status, stdout + stderr], args[0]).toEqual([1, expect.stringMatching(advice)]);
  }
}

const newClusterNode = async () =>
  newRedis('--cluster-enabled', 'yes', '--cluster-port', `${await freePort()}`);

/** Serves TLS with a certificate for `name` that no authority has signed. */
async function newTlsRedis(name) {
  const folder = scratchFolder();
  const [key, certificate, port] = [join(folder, 'key.pem'), join(folder, 'cert.pem'), await freePort()];
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=${name}`;
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'pipe' });
  await newRedis(
    ...['--tls-port', `${port}`, '--tls-auth-clients', 'no'],
    ...['--tls-key-file', key, '--tls-cert-file', certificate],
  );
  return { url: `rediss://127.0.0.1:${port}`, certificate };
}

test('a cluster is named, even one whose only node holds every key', async () => {
  const redis = await newClusterNode();
  await command(redis, 'CLUSTER', 'ADDSLOTSRANGE', '0', '16383');
  await vi.waitFor(
    async () => expect(await command(redis, 'CLUSTER', 'INFO')).toContain('cluster_state:ok'),
    {
      timeout: 20_000,
    },
  );

  await expectEveryCommandToSay(redis.url, /is a cluster.*single primary/);
});

test.each(['', '/1'])('a cluster that serves no key yet is named, at %j', async (database) => {
  await expectEveryCommandToSay((await newClusterNode()).url + database, /is a cluster.*single primary/);
});

test('a replica, and a database number that the server lacks, are named', async () => {
  const primary = await newRedis();
  const replica = await newRedis('--replicaof', '127.0.0.1', `${primary.port}`);

  await expect(createRps({ databaseUrl: replica.url })).rejects.toThrow('read-only replica');
  await expect(createRps({ databaseUrl: `${primary.url}/99` })).rejects.toThrow('no database of that number');
});

test('a self-signed certificate is named, and the remedy works', async () => {
  const { url, certificate } = await newTlsRedis('IP:127.0.0.1');

  await expectEveryCommandToSay(url, /self-signed.*NODE_EXTRA_CA_CERTS/);
  const env = { DATABASE_URL: url, NODE_EXTRA_CA_CERTS: certificate };
  expect(await runCli(['restore', BACKUP], { env })).toMatchObject({ status: 0 });
});

test('a trusted certificate for another host is named', async () => {
  const { url, certificate } = await newTlsRedis('DNS:other.invalid');
  const env = { DATABASE_URL: url, NODE_EXTRA_CA_CERTS: certificate };

  expect((await runCli(['restore', BACKUP], { env })).stderr).toContain('certificate for another name');
});
