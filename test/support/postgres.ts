import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { freePort } from './redis.js';

export const PASSWORD = 'hunter2';
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** Neither server will run as root. */
const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));
const OWNER = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;

/** Debian keeps these programs off an ordinary user's PATH. */
function serverEnv() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin'));
  return { PATH: [process.env.PATH, ...folders, '/usr/sbin'].join(':') };
}

/** A folder that a server may use, and a function that puts a file in it. */
function serverFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'rps-postgres-'));
  const handOver = (path) => OWNER && chownSync(path, OWNER.uid, OWNER.gid);
  handOver(folder);
  function addFile(name, text) {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    handOver(join(folder, name));
    return join(folder, name);
  }
  return { folder, addFile };
}

function launch(program, args, cwd, readyLine): Promise<ChildProcess> {
  const server = spawn(program, args, {
    ...OWNER,
    cwd,
    env: serverEnv(),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const killAtExit = () => server.kill('SIGQUIT');
  process.on('exit', killAtExit);
  server.once('exit', () => process.off('exit', killAtExit));
  let log = '';
  return new Promise((resolve, reject) => {
    server.once('error', (cause) => reject(new Error(`Cannot run ${program}: install it.`, { cause })));
    server.once('close', () => reject(new Error(`${program} stopped before it was ready:\n${log}`)));
    server.stderr.on('data', (chunk) => {
      log = log.slice(-2000) + chunk;
      if (readyLine.test(log)) resolve(server);
    });
  });
}

export async function sql(url, text) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/**
 * Starts a real server on a free loopback port. It sorts text as English does, like a hosted one. With `tls`, it
 * admits only TLS, under a self-signed certificate for that name.
 */
export async function startPostgres({ durable = false, tls = '' } = {}) {
  const [port, { folder, addFile }] = [await freePort(), serverFolder()];
  const data = join(folder, 'data');
  const setUp = '--username=bot --encoding=UTF8 --locale=C --locale-provider=icu --icu-locale=en --no-sync';
  execFileSync('initdb', [...setUp.split(' '), `--pwfile=${addFile('password', PASSWORD)}`, data], {
    ...OWNER,
    cwd: folder,
    env: serverEnv(),
    stdio: 'pipe',
  });
  const settings = {
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    fsync: durable,
    hba_file: addFile('hba.conf', `${tls ? 'hostssl' : 'host'} all all 127.0.0.1/32 scram-sha-256`),
  };
  const certificate = join(folder, 'cert.pem');
  if (tls) {
    const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=${tls} -keyout key.pem`;
    execFileSync('openssl', [...request.split(' '), '-out', certificate], { cwd: folder, stdio: 'pipe' });
    const key = addFile('server.key', readFileSync(join(folder, 'key.pem')));
    Object.assign(settings, { ssl: true, ssl_cert_file: certificate, ssl_key_file: key });
  }
  const args = [
    '-D',
    data,
    ...Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
  ];
  let server: ChildProcess | undefined;
  let databases = 0;

  /** Each connection is a process of its own. */
  function signalAll(signal) {
    if (!server) return;
    server.kill(signal);
    const children = spawnSync('pgrep', ['-P', String(server.pid)], { encoding: 'utf8' }).stdout;
    spawnSync('kill', ['-s', signal.slice(3), ...(children.match(/\d+/g) ?? [])]);
  }

  /** Ends the server as a crash would. Its files stay. */
  async function kill() {
    signalAll('SIGCONT');
    if (server?.kill('SIGQUIT')) await once(server, 'exit');
    server = undefined;
  }

  async function restart() {
    await kill();
    server = await launch('postgres', args, folder, /ready to accept connections/);
  }

  await restart();
  const urlOf = (database) => `postgres://bot:${PASSWORD}@127.0.0.1:${port}/${database}`;
  return {
    ...{ port, certificate, kill, restart },
    url: urlOf('postgres'),
    async newDatabase() {
      const name = `test${++databases}`;
      await sql(urlOf('postgres'), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    /** Connections stay open and new ones are accepted, but nothing is answered. */
    freeze: () => signalAll('SIGSTOP'),
    thaw: () => signalAll('SIGCONT'),
    async stop() {
      await kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** PgBouncer in transaction mode, which forgets a session's state after every transaction. */
export async function startPgBouncer(postgres) {
  const [port, { folder, addFile }] = [await freePort(), serverFolder()];
  const settings = `[databases]
* = host=127.0.0.1 port=${postgres.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = ${addFile('users', `"bot" "${PASSWORD}"`)}
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_reset_query_always = 1
server_idle_timeout = 1
`;
  const pooler = await launch('pgbouncer', [addFile('pgbouncer.ini', settings)], folder, /process up/);
  return {
    through: (url) => url.replace(`:${postgres.port}/`, `:${port}/`),
    async stop() {
      if (pooler.kill('SIGKILL')) await once(pooler, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
