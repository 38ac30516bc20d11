import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { appendBounded } from './bounded.js';
import { ApiError, type ApiErrorReason, SharedLimit } from './errors.js';
import { type Faults, type Reply, rateLimited, replyUnderFault, takeFault } from './faults.js';
import type { Upload } from './message.js';
import type { Route } from './routes.js';
import type { ApiRequest, State, Violation } from './state.js';

const PREFIX = '/api/v10';
/** These are authorised by the interaction token in their path, and the rest by the bot's. */
const BY_INTERACTION_TOKEN = /^\/(interactions|webhooks)\//;

const VIOLATION_KINDS: Partial<Record<ApiErrorReason, Violation['kind']>> = {
  notFound: 'malformed',
  invalidJson: 'malformed',
  invalidBody: 'malformed',
  emptyMessage: 'malformed',
  tooLarge: 'malformed',
  unknownInteraction: 'late',
  answeredTwice: 'answered-twice',
  tooManyFollowUps: 'too-many-follow-ups',
};

interface Payload {
  readonly body?: unknown;
  readonly uploads?: readonly Upload[];
  readonly error?: ApiError;
}

export function restListener(
  state: State,
  routes: readonly Route[],
  faults: Faults,
  latencyMs?: (request: ApiRequest) => number,
): RequestListener {
  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', headers } = incoming;
    const url = new URL(incoming.url ?? '/', 'http://sandbox');
    const versioned = url.pathname.startsWith(PREFIX);
    const path = decodeURIComponent(url.pathname.slice(versioned ? PREFIX.length : 0));
    const line = `${method} ${path}`;
    const route = versioned ? routes.find(({ pattern }) => pattern.test(line)) : undefined;
    const { body, uploads = [], error } = await readPayload(incoming);
    const query = Object.fromEntries(url.searchParams);
    const reason = headers['x-audit-log-reason'] && decodeURIComponent(String(headers['x-audit-log-reason']));
    const request: ApiRequest = {
      kind: route?.kind ?? 'unknown',
      method,
      path,
      query,
      body,
      uploads,
      reason,
    };
    appendBounded(state.requests, request, state.keep);

    const apply = () =>
      replyTo(state, request, () => {
        if (!route) throw new ApiError('notFound', line);
        const hasBotToken = headers.authorization === `Bot ${state.application.token}`;
        if (!hasBotToken && !BY_INTERACTION_TOKEN.test(path)) throw new ApiError('unauthorized');
        if (error) throw error;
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
      request.code = reply.code;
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
    const { status, code, message, reason } = error;
    const kind = VIOLATION_KINDS[reason];
    if (kind) {
      const violation = { kind, detail: message, request };
      appendBounded(state.violations, violation, state.keep);
      state.events.emit('violation', violation);
    }
    return { status, code, body: { code, message } };
  }
}

function send(response: ServerResponse, { status, body, headers }: Reply): void {
  response.statusCode = status;
  for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value);
  if (body) response.setHeader('content-type', typeof body === 'string' ? 'text/html' : 'application/json');
  response.end(typeof body === 'object' ? JSON.stringify(body) : body);
}

async function readPayload(incoming: IncomingMessage): Promise<Payload> {
  const bytes = Buffer.concat(await incoming.toArray());
  if (bytes.length === 0) return {};
  const type = incoming.headers['content-type'] ?? '';
  try {
    if (type.startsWith('multipart/form-data')) return await readForm(bytes, type);
    if (type.startsWith('application/json')) return { body: JSON.parse(bytes.toString()) };
    return { error: new ApiError('invalidBody', `the content type is "${type}"`) };
  } catch {
    return { error: new ApiError('invalidJson') };
  }
}

async function readForm(bytes: Buffer, type: string): Promise<Payload> {
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const uploads: Upload[] = [];
  for (const file of form.values()) {
    if (typeof file === 'string') continue;
    const data = new Uint8Array(await file.arrayBuffer());
    uploads.push({ filename: file.name, contentType: file.type, data });
  }
  return { body: JSON.parse(String(form.get('payload_json') ?? '{}')), uploads };
}
