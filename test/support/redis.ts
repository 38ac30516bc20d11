import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface RedisServer {
  readonly url: string;
  readonly port: number;
  /** Kills the server, as a crash would. Its files stay. */
  kill(): Promise<void>;
  /** Kills it if it runs, and starts it again on the same port and files. */
  restart(): Promise<void>;
  /** Connections stay open and new ones are accepted, but nothing is answered. Not on Windows. */
  freeze(): void;
  thaw(): void;
  /** Kills it and removes its files. */
  stop(): Promise<void>;
}

/**
 * Starts a real server on a free loopback port, with an append-only file. `settings` are further arguments.
 * REDIS_SERVER names another program than redis-server, such as valkey-server.
 */
export async function startRedis(settings: readonly string[] = []): Promise<RedisServer> {
  const port = await freePort();
  const folder = await mkdtemp(join(tmpdir(), 'rps-redis-'));
  const base = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--dir',
    folder,
    '--save',
    '',
    '--appendonly',
    'yes',
  ];
  let server: ChildProcess | undefined;
  const killAtExit = () => server?.kill('SIGKILL');

  async function kill(): Promise<void> {
    if (server?.kill('SIGKILL')) await once(server, 'exit');
    server = undefined;
  }

  async function restart(): Promise<void> {
    await kill();
    server = await launch([...base, ...settings]);
  }

  async function stop(): Promise<void> {
    process.off('exit', killAtExit);
    await kill();
    await rm(folder, { recursive: true, force: true });
  }

  process.on('exit', killAtExit);
  await restart().catch(async (error) => {
    await stop();
    throw error;
  });
  return {
    url: `redis://127.0.0.1:${port}`,
    port,
    kill,
    restart,
    freeze: () => server?.kill('SIGSTOP'),
    thaw: () => server?.kill('SIGCONT'),
    stop,
  };
}

function launch(args: readonly string[]): Promise<ChildProcess> {
  const program = process.env.REDIS_SERVER || 'redis-server';
  const server = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  return new Promise((resolve, reject) => {
    server.once('error', (cause) =>
      reject(
        new Error(`Cannot run ${program}: install Redis or Valkey, or name its program in REDIS_SERVER.`, {
          cause,
        }),
      ),
    );
    server.once('close', () => reject(new Error(`${program} stopped before it was ready:\n${log}`)));
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        log += chunk;
        if (/Ready to accept connections/i.test(log)) resolve(server);
      });
    }
  });
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
