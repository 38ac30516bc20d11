import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { extname } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { z } from 'zod';
import { type Action, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, type Outcome } from './protocol.js';
import type { Room } from './room.js';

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

export interface Reply {
  readonly status: number;
  readonly type: string;
  readonly body: string | Uint8Array;
}

export function json(status: number, outcome: Outcome): Reply {
  return { status, type: 'application/json', body: JSON.stringify(outcome) };
}

export async function replyTo(request: IncomingMessage, room: Room, pageFolder: URL): Promise<Reply> {
  const line = `${request.method} ${request.url?.split('?')[0]}`;
  const notFound = json(404, { error: 'There is nothing at this address.' });

  const [, actor] = /^POST \/players\/(\d+)$/.exec(line) ?? [];
  if (actor) return act(request, room, Number(actor));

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

async function act(request: IncomingMessage, room: Room, playerIndex: number): Promise<Reply> {
  const { 'content-type': type = '', 'content-length': length } = request.headers;
  if (!type.startsWith('application/json')) return json(415, { error: 'Send application/json.' });
  // Node reads no more than the stated length, so the limit holds without counting.
  if (length === undefined) return json(411, { error: 'Send a Content-Length.' });
  if (Number(length) > BODY_LIMIT_BYTES)
    return json(413, { error: `Send ${BODY_LIMIT_BYTES} bytes at most.` });
  const parsed = action.safeParse(await readJson(request).catch(() => undefined));
  if (!parsed.success) return json(400, { error: z.prettifyError(parsed.error) });
  return json(200, await room.act(playerIndex, parsed.data));
}
