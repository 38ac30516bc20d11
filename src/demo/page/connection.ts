import type { Action, Outcome, Snapshot } from '../protocol.js';

const RETRY_MS = 1000;
export const NOT_RUNNING = 'The demo is not running.';

export async function act(playerIndex: number, action: Action): Promise<Outcome> {
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`/players/${playerIndex}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(action),
    });
    return await response.json();
  } catch {
    return { error: NOT_RUNNING };
  }
}

/** Reports what a player sees, and `undefined` when the server goes away. Returns a function that stops it. */
export function watchPlayer(
  playerIndex: number,
  report: (snapshot: Snapshot | undefined) => void,
): () => void {
  let socket: WebSocket;
  let retry: number | undefined;
  function connect(): void {
    socket = new WebSocket(`ws://${location.host}/players/${playerIndex}`);
    socket.onmessage = ({ data }) => report(JSON.parse(data));
    socket.onclose = () => {
      report(undefined);
      retry = setTimeout(connect, RETRY_MS);
    };
  }
  connect();
  return () => {
    clearTimeout(retry);
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  };
}
