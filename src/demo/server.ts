import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { type Action, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, type Outcome } from './protocol.js';
import type { Room } from './room.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-cache',
};

const BODY_LIMIT_BYTES = 16 * 1024;

const PAGE_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

const action: z.ZodType<Action> = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['send', 'suggest']), text: z.string().max(MAX_TEXT_LENGTH) }),
  z.object({ type: z.literal('press'), messageId: z.string(), customId: z.string() }),
  z.object({ type: z.literal('dismiss'), messageId: z.string() }),
  z.object({ type: z.literal('language'), locale: z.string() }),
  z.object({ type: z.literal('add-player'), name: z.string().max(MAX_NAME_LENGTH) }),
]);

interface Reply {
  readonly status: number;
  readonly type: string;
  readonly body: string | Uint8Array;
}

export interface PageServer {
  readonly url: string;
  stop(): Promise<void>;
}

/** Serves a room's page on the loopback interface. Rejects with Node's own error if the port cannot be had. */
export async function serveRoom(
  room: Room,
  port: number,
  pageFolder = new URL('./page/', import.meta.url),
): Promise<PageServer> {
  const server = createServer(async (request, response) => {
    const { status, type, body } = isFromOwnPage(request)
      ? await replyTo(request, room, pageFolder).catch((error) => json(500, { error: String(error) }))
      : json(403, { error: 'The demo answers only its own page, at 127.0.0.1 or localhost.' });
    // Closing the connection avoids reading the rest of a refused body.
    response.writeHead(status, {
      ...HEADERS,
      'content-type': type,
      ...(status >= 400 && { connection: 'close' }),
    });
    response.end(body);
  });

  await once(server.listen(port, '127.0.0.1'), 'listening');

  // Each socket is sent one player's snapshots, so a private reply never reaches another player's view.
  const viewers = new Map<WebSocket, number>();
  const update = (playerIndex: number, socket: WebSocket) =>
    socket.send(JSON.stringify(room.snapshot(playerIndex)));
  room.events.on('change', () => viewers.forEach(update));
  new WebSocketServer({
    server,
    maxPayload: 128,
    verifyClient: ({ req }, admit) => admit(isFromOwnPage(req) && playerIndexOf(req) >= 0, 403),
  }).on('connection', (socket, request) => {
    viewers.set(socket, playerIndexOf(request));
    socket.on('close', () => viewers.delete(socket)).on('error', () => socket.terminate());
    update(playerIndexOf(request), socket);
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of viewers.keys()) socket.terminate();
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Another site can reach loopback through a visitor's browser, but not with our Host and Origin. */
function isFromOwnPage({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}

/** The player that an address such as `/players/1` names, or -1. */
function playerIndexOf({ url = '' }: IncomingMessage): number {
  return Number(/^\/players\/(\d+)(\?|$)/.exec(url)?.[1] ?? -1);
}

async function replyTo(request: IncomingMessage, room: Room, pageFolder: URL): Promise<Reply> {
  const line = `${request.method} ${request.url?.split('?')[0]}`;
  const notFound = json(404, { error: 'There is nothing at this address.' });
  if (request.method === 'POST' && playerIndexOf(request) >= 0) return act(request, room);

  const [, viewer, messageId = '', id = ''] = /^GET \/files\/(\d+)\/(\d+)\/(\d+)$/.exec(line) ?? [];
  if (viewer) {
    const file = room.attachment(Number(viewer), messageId, id);
    if (!file) return notFound;
    const isPicture = /^image\/(png|jpeg|gif|webp)$/.test(file.contentType);
    return { status: 200, type: isPicture ? file.contentType : 'application/octet-stream', body: file.data };
  }

  const [isPage, name = 'index.html'] = /^(?:GET|HEAD) \/([\w-]+\.\w+)?$/.exec(line) ?? [];
  const type = PAGE_TYPES[extname(name)];
  if (!isPage || !type) return notFound;
  return readFile(new URL(name, pageFolder)).then(
    (body) => ({ status: 200, type, body }),
    () => notFound,
  );
}

async function act(request: IncomingMessage, room: Room): Promise<Reply> {
  const { 'content-type': type = '', 'content-length': length } = request.headers;
  if (!type.startsWith('application/json')) return json(415, { error: 'Send application/json.' });
  // Node reads no more than the stated length, so the limit holds without counting.
  if (length === undefined) return json(411, { error: 'Send a Content-Length.' });
  if (Number(length) > BODY_LIMIT_BYTES)
    return json(413, { error: `Send ${BODY_LIMIT_BYTES} bytes at most.` });
  const parsed = action.safeParse(await readJson(request).catch(() => undefined));
  if (!parsed.success) return json(400, { error: z.prettifyError(parsed.error) });
  return json(200, await room.act(playerIndexOf(request), parsed.data));
}

function json(status: number, outcome: Outcome): Reply {
  return { status, type: 'application/json', body: JSON.stringify(outcome) };
}
