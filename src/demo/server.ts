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

  // Each socket is sent one player's snapshots, so a private reply never reaches another player's view.
  const viewers = new Map<WebSocket, number>();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 128 });
  const update = (playerIndex: number, socket: WebSocket) =>
    socket.send(JSON.stringify(room.snapshot(playerIndex)));
  room.events.on('change', () => viewers.forEach(update));
  server.on('upgrade', (request, stream, head) => {
    const [, playerIndex] = /^\/players\/(\d+)$/.exec(request.url ?? '') ?? [];
    if (!playerIndex || !isFromOwnPage(request)) {
      stream.on('error', () => stream.destroy());
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      viewers.set(socket, Number(playerIndex));
      socket.on('close', () => viewers.delete(socket)).on('error', () => socket.terminate());
      update(Number(playerIndex), socket);
    });
  });

  await once(server.listen(port, '127.0.0.1'), 'listening');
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
