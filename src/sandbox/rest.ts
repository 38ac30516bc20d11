import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { appendBounded } from './bounded.js';
import { ApiError, SharedLimit } from './errors.js';
import { type Faults, type Reply, rateLimited, replyUnderFault, takeFault } from './faults.js';
import type { Upload } from './message.js';
import type { Route } from './routes.js';
import type { ApiRequest, State } from './state.js';

/** These are authorised by the interaction token in their path, and the rest by the bot's. */
const BY_INTERACTION_TOKEN = /^\/(interactions|webhooks)\//;

export function restListener(
  state: State,
  routes: readonly Route[],
  faults: Faults,
  latencyMs?: (request: ApiRequest) => number,
): RequestListener {
  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', headers } = incoming;
    const url = new URL(incoming.url ?? '/', 'http://sandbox');
    const path = decodeURIComponent(url.pathname).replace(/^\/api\/v10/, '');
    const line = `${method} ${path}`;
    const route = routes.find(({ pattern }) => pattern.test(line));
    const query = Object.fromEntries(url.searchParams);
    const reason = headers['x-audit-log-reason'] && decodeURIComponent(String(headers['x-audit-log-reason']));
    const payload = await readPayload(incoming);
    const request: ApiRequest = { kind: route?.kind ?? 'unknown', method, path, query, reason, ...payload };
    appendBounded(state.requests, request, state.keep);

    const apply = () =>
      replyTo(state, request, () => {
        if (!route) throw new ApiError('notFound', line);
        const hasBotToken = headers.authorization === `Bot ${state.token}`;
        if (!hasBotToken && !BY_INTERACTION_TOKEN.test(path)) throw new ApiError('unauthorized');
        return route.handle(state, request, ...(route.pattern.exec(line)?.slice(1) ?? []));
      });
    const fault = takeFault(faults, request);
    const oneWayMs = (latencyMs?.(request) ?? 0) / 2;
    if (oneWayMs > 0) await sleep(oneWayMs, undefined, { ref: false });
    const reply = fault ? await replyUnderFault(fault, apply) : apply();
    if (oneWayMs > 0) await sleep(oneWayMs, undefined, { ref: false });
    if (reply === 'reset') {
      if (!incoming.socket.destroyed) incoming.socket.resetAndDestroy();
    } else {
      request.status = reply.status;
      send(response, reply);
    }
    state.events.emit('request', request);
  }

  return (incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (!response.headersSent) send(response, { status: 500, body: { code: 0, message: String(error) } });
    });
  };
}

function replyTo(state: State, request: ApiRequest, handle: () => object | undefined): Reply {
  try {
    const body = handle();
    return { status: body ? 200 : 204, body };
  } catch (error) {
    if (error instanceof SharedLimit) return rateLimited('shared', error.retryAfterSeconds);
    if (!(error instanceof ApiError)) throw error;
    const { status, code, message, violation: kind } = error;
    if (kind) {
      const violation = { kind, detail: message, request };
      appendBounded(state.violations, violation, state.keep);
      state.events.emit('violation', violation);
    }
    return { status, body: { code, message } };
  }
}

function send(response: ServerResponse, { status, body, headers }: Reply): void {
  response.statusCode = status;
  for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value);
  if (body) response.setHeader('content-type', typeof body === 'string' ? 'text/html' : 'application/json');
  response.end(typeof body === 'object' ? JSON.stringify(body) : body);
}

/** A body of any other type counts as missing, so the route's own check refuses it. */
async function readPayload(incoming: IncomingMessage): Promise<Pick<ApiRequest, 'body' | 'uploads'>> {
  const bytes = Buffer.concat(await incoming.toArray());
  const type = incoming.headers['content-type'] ?? '';
  if (type.startsWith('application/json')) return { body: JSON.parse(bytes.toString()), uploads: [] };
  if (!type.startsWith('multipart/form-data')) return { body: undefined, uploads: [] };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const uploads: Upload[] = [];
  for (const file of form.values()) {
    if (typeof file === 'string') continue;
    const data = new Uint8Array(await file.arrayBuffer());
    uploads.push({ filename: file.name, contentType: file.type, data });
  }
  return { body: JSON.parse(String(form.get('payload_json') ?? '{}')), uploads };
}
