import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { codeOf } from '../base/code-of.js';
import { OperatorError } from '../base/operator-error.js';
import type { Metrics } from './metrics.js';
import type { HttpSettings } from './settings.js';

/** What is wrong, in a few words, or undefined while all is well. */
export type HealthCheck = () => Promise<string | undefined>;

interface Page {
  readonly status: number;
  readonly body: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** Serves /healthz for as long as the process lives, and /metrics if the settings ask for it. */
export async function startMonitor(settings: HttpSettings, check: HealthCheck): Promise<Metrics | undefined> {
  const metrics = settings.metrics ? (await import('./metrics.js')).createMetrics() : undefined;
  const server = createServer(async (request, response) => {
    const { status, body, headers } = await pageFor(request, check, metrics);
    response.writeHead(status, {
      'content-type': 'text/plain; charset=utf-8',
      'cache-control': 'no-store',
      ...headers,
    });
    response.end(body);
  });
  try {
    await once(server.listen(settings.port, settings.host), 'listening');
  } catch (error) {
    throw cannotListen(settings, error);
  }
  server.unref();
  return metrics;
}

async function pageFor(request: IncomingMessage, check: HealthCheck, metrics?: Metrics): Promise<Page> {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return { status: 405, body: 'method not allowed\n', headers: { allow: 'GET, HEAD' } };
  }
  const path = request.url?.split('?')[0];
  // Many hosts and uptime checkers ask for the root unless they are told otherwise.
  if (path === '/healthz' || path === '/') {
    const problem = await check();
    return { status: problem ? 503 : 200, body: `${problem ?? 'ok'}\n` };
  }
  if (path === '/metrics' && metrics) {
    return { status: 200, body: await metrics.render(), headers: { 'content-type': metrics.contentType } };
  }
  return { status: 404, body: 'not found\n' };
}

function cannotListen({ port, host, metrics }: HttpSettings, error: unknown): OperatorError {
  const variable = metrics ? 'RPS_HTTP_PORT' : 'PORT';
  const code = codeOf(error) ?? error;
  if (code === 'EADDRINUSE') {
    return new OperatorError(
      `Port ${port} is in use: stop the program that holds it, or set ${variable} to another.`,
    );
  }
  return new OperatorError(
    `Port ${port} on ${host ?? 'all interfaces'} cannot be opened (${code}): set ${variable} to a port above 1023, and RPS_HTTP_HOST to an address of this machine.`,
  );
}
