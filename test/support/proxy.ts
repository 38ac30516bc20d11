import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Stands between a store and its server. After `loseNextAnswerTo(word)`, it hangs up in place of that answer. */
export async function newProxy({ url, port }) {
  let doomedWord = '';
  const stale = new Set();
  const clients = new Set();
  const proxy = createServer((client) => {
    const server = connect(port, '127.0.0.1');
    let doomed = false;
    clients.add(client);
    client.on('data', (data) => {
      if (stale.has(client)) return client.resetAndDestroy();
      if (doomedWord && data.includes(doomedWord)) [doomed, doomedWord] = [true, ''];
      server.write(data);
    });
    server.on('data', (data) => (doomed ? client.destroy() : client.write(data)));
    for (const [one, other] of [
      [client, server],
      [server, client],
    ])
      one.on('error', () => {}).on('close', () => other.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return {
    url: url.replace(`:${port}`, `:${proxy.address().port}`),
    /** As a router forgets its connections: a store learns of it only when it next sends. */
    forgetConnections() {
      for (const client of clients) stale.add(client);
    },
    loseNextAnswerTo(word) {
      doomedWord = word;
    },
  };
}
