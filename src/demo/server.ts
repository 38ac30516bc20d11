import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { json, replyTo } from './requests.js';
import type { Room } from './room.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-cache',
};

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
    const { status, type, body } = isOwn(request)
      ? await replyTo(request, room, pageFolder).catch((error) => json(500, { error: String(error) }))
      : json(403, { error: 'The demo answers only its own page, at 127.0.0.1 or localhost.' });
    // Closing spares us the rest of a body that was refused.
    response.writeHead(status, {
      ...HEADERS,
      'content-type': type,
      ...(status >= 400 && { connection: 'close' }),
    });
    response.end(body);
  });

  // A socket only listens, and to one seat, so a private reply never travels to another player's view.
  const seats = new Map<WebSocket, number>();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 128 });
  const update = (seat: number, socket: WebSocket) => socket.send(JSON.stringify(room.snapshot(seat)));
  room.events.on('change', () => seats.forEach(update));
  server.on('upgrade', (request, stream, head) => {
    const [, seat] = /^\/seats\/(\d+)$/.exec(request.url ?? '') ?? [];
    if (!seat || !isOwn(request)) {
      stream.on('error', () => stream.destroy());
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      seats.set(socket, Number(seat));
      socket.on('close', () => seats.delete(socket)).on('error', () => socket.terminate());
      update(Number(seat), socket);
    });
  });

  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of seats.keys()) socket.terminate();
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Another site can reach loopback through a visitor's browser, but not with our Host and Origin. */
function isOwn({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}
