import { STATUS_CODES } from 'node:http';
import { DefaultRestOptions, type RESTOptions } from 'discord.js';
import { type Dispatcher, getGlobalDispatcher, Response, util } from 'undici';

interface Reply {
  readonly status: number;
  readonly headers: Buffer[];
  readonly chunks: Buffer[];
}

/**
 * Sends one request for discord.js, which still does the retries and the rate limits. Nearly every request is
 * a first answer, whose reply is empty, and discord.js's own sender would set up a stream to read each.
 */
export const makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
  const { body, signal } = init;
  if (!url.endsWith('/callback') || typeof body !== 'string')
    return DefaultRestOptions.makeRequest(url, init);
  const { origin, pathname } = new URL(url);
  // discord.js always gives its headers as a plain object.
  const headers = init.headers as Record<string, string>;
  const reply = await dispatch({ origin, path: pathname, method: 'POST', headers, body }, signal);
  return new Response(reply.chunks.length > 0 ? Buffer.concat(reply.chunks) : null, {
    status: reply.status,
    statusText: STATUS_CODES[reply.status],
    headers: util.parseHeaders(reply.headers),
  });
};

function dispatch(request: Dispatcher.DispatchOptions, signal?: AbortSignal | null): Promise<Reply> {
  return new Promise((resolve, reject) => {
    let reply: Reply;
    getGlobalDispatcher().dispatch(request, {
      onConnect(abort) {
        if (signal?.aborted) abort(signal.reason);
        else signal?.addEventListener('abort', () => abort(signal.reason));
      },
      onHeaders(status, headers) {
        reply = { status, headers, chunks: [] };
        return true;
      },
      onData(chunk) {
        reply.chunks.push(chunk);
        return true;
      },
      onComplete: () => resolve(reply),
      onError: reject,
    });
  });
}
