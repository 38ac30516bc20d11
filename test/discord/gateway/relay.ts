import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';

/** Stands between a bot and its sandbox, to be a network that fails in ways that the sandbox cannot. */
export async function startRelay(sandbox) {
  const { origin, host } = new URL(sandbox.apiUrl);
  const relay = {
    apiUrl: '',
    /** What `/gateway/bot` says of the day's logins. */
    limit: { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 16 },
    /** While true, gateway connections stay open and carry nothing. */
    silent: false,
    /** If set, answers an identify in the sandbox's place. */
    onIdentify: undefined,
    connections: 0,
  };

  const server = createServer((incoming, response) => {
    const { method, headers, url } = incoming;
    if (url.endsWith('/gateway/bot')) {
      response.setHeader('content-type', 'application/json');
      response.end(
        JSON.stringify({ url: `ws://${headers.host}`, shards: 1, session_start_limit: relay.limit }),
      );
      return;
    }
    const passed = request(origin + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed).on('error', () => response.destroy());
  }).listen(0, '127.0.0.1');

  const sockets = new WebSocketServer({ server }).on('connection', (bot) => {
    relay.connections += 1;
    const discord = new WebSocket(`ws://${host}`);
    discord.on('message', (data) => relay.silent || bot.send(String(data)));
    bot.on('message', (data) => {
      if (relay.onIdentify && JSON.parse(String(data)).op === 2) relay.onIdentify(bot);
      else if (!relay.silent) discord.send(String(data));
    });
    discord.on('error', () => {}).on('close', () => bot.terminate());
    bot.on('error', () => {}).on('close', () => discord.terminate());
  });

  await once(server, 'listening');
  relay.apiUrl = `http://127.0.0.1:${server.address().port}/api`;
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
  });
  return relay;
}
