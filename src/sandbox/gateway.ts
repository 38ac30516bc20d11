import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { type RawData, type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { appendBounded } from './bounded.js';
import { fixedId, shardOf } from './ids.js';
import { userJson } from './payloads.js';
import type { State } from './state.js';

const Op = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalid: 9, hello: 10, ack: 11 } as const;
const Close = { undecodable: 4002, badToken: 4004, badShard: 4010, disallowedIntents: 4014 } as const;
/** A session that is closed with one of these codes cannot be resumed. */
const FINAL_CLOSE_CODES = [1000, 1001, 4004, 4007, 4009, 4010, 4011, 4012, 4013, 4014];
const PRIVILEGED_INTENTS = (1 << 1) | (1 << 8) | (1 << 15);
const RESUME_PATH = '/resume';
const REPLAYABLE_EVENTS = 1000;

const identity = z.object({
  token: z.string(),
  intents: z.int(),
  shard: z.tuple([z.int().min(0), z.int()]).default([0, 1]),
});
const resumption = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });
const frame = z.discriminatedUnion('op', [
  z.object({ op: z.literal(Op.heartbeat) }),
  z.object({ op: z.literal(Op.identify), d: identity }),
  z.object({ op: z.literal(Op.resume), d: resumption }),
]);

interface Session {
  readonly shard: number;
  readonly shardCount: number;
  /** The newest events, the last of which has the number `sequence`. */
  readonly sent: string[];
  sequence: number;
  /** Absent while the session waits to be resumed. */
  socket: WebSocket | undefined;
}

export interface Gateway {
  /** Every identify that was accepted. A resume is not one. */
  readonly identifies: readonly { shard: number; shardCount: number; intents: number }[];
  /** A shard is listed once for each session on it. Every one of those gets all its interactions. */
  connectedShards(): number[];
  /** Sends an interaction to the sessions of its shard, and says whether there was one. */
  dispatch(guildId: string | undefined, interaction: object): boolean;
  /** Cuts every connection, as a network fault would. Given a code, such as 4004, it closes them with that. */
  dropGateway(code?: number): void;
  /** Answers new connections with 503 until the function that it returns is called. */
  refuseGateway(): () => void;
  /** The same for `resume_gateway_url` alone. The URL from `/gateway/bot` goes on working. */
  refuseResume(): () => void;
}

export function createGateway(state: State, server: Server, url: string, heartbeatMs: number): Gateway {
  const sessions = new Map<string, Session>();
  const identifies: Gateway['identifies'][number][] = [];
  const refusing = new Set<'all' | 'resumes'>();
  const sockets = new WebSocketServer({
    server,
    verifyClient({ req }, admit) {
      const isResume = req.url?.startsWith(RESUME_PATH);
      admit(!refusing.has('all') && !(isResume && refusing.has('resumes')), 503);
    },
  });

  function refuse(which: 'all' | 'resumes'): () => void {
    refusing.add(which);
    return () => void refusing.delete(which);
  }

  function emit(session: Session, name: string, data: object): void {
    session.sequence += 1;
    const event = JSON.stringify({ op: Op.dispatch, s: session.sequence, t: name, d: data });
    appendBounded(session.sent, event, REPLAYABLE_EVENTS);
    session.socket?.send(event);
  }

  function identify(socket: WebSocket, { intents, shard: [shard, shardCount] }: z.infer<typeof identity>) {
    if (shard >= shardCount) return socket.close(Close.badShard);
    if (intents & PRIVILEGED_INTENTS) return socket.close(Close.disallowedIntents);
    for (const [id, session] of sessions) {
      const superseded = session.shard === shard || session.shardCount !== shardCount;
      if (superseded && !session.socket) sessions.delete(id);
    }
    const id = randomUUID();
    const session: Session = { shard, shardCount, sent: [], sequence: 0, socket };
    sessions.set(id, session);
    appendBounded(identifies, { shard, shardCount, intents }, state.keep);
    const guildIds = Array.from({ length: state.application.guilds }, (_, n) => fixedId('server', n)).filter(
      (guildId) => shardOf(guildId, shardCount) === shard,
    );
    emit(session, 'READY', {
      v: 10,
      user: userJson(state.bot),
      guilds: guildIds.map((id) => ({ id, unavailable: true })),
      session_id: id,
      resume_gateway_url: url + RESUME_PATH,
      shard: [shard, shardCount],
      application: { id: state.bot.id, flags: 0 },
    });
    state.events.emit('connect', shard);
  }

  function resume(socket: WebSocket, { session_id, seq }: z.infer<typeof resumption>): void {
    const session = sessions.get(session_id);
    if (!session || session.sequence - seq > session.sent.length) {
      sessions.delete(session_id);
      socket.send(JSON.stringify({ op: Op.invalid, d: false }));
      return;
    }
    session.socket = socket;
    for (const event of session.sent.slice(session.sent.length - (session.sequence - seq)))
      socket.send(event);
    emit(session, 'RESUMED', {});
    state.events.emit('connect', session.shard);
  }

  function receive(socket: WebSocket, data: RawData): void {
    const received = decode(data);
    if (!received) socket.close(Close.undecodable);
    else if ('d' in received && received.d.token !== state.token) socket.close(Close.badToken);
    else if (received.op === Op.identify) identify(socket, received.d);
    else if (received.op === Op.resume) resume(socket, received.d);
    else socket.send(JSON.stringify({ op: Op.ack }));
  }

  function detach(socket: WebSocket, code = 0): void {
    for (const [id, session] of sessions) {
      if (session.socket !== socket) continue;
      session.socket = undefined;
      if (FINAL_CLOSE_CODES.includes(code)) sessions.delete(id);
    }
  }

  sockets.on('connection', (socket) => {
    socket.on('message', (data) => receive(socket, data));
    socket.on('close', (code) => detach(socket, code));
    socket.on('error', () => socket.terminate());
    socket.send(JSON.stringify({ op: Op.hello, d: { heartbeat_interval: heartbeatMs } }));
  });

  return {
    identifies,
    connectedShards: () => [...sessions.values()].flatMap(({ socket, shard }) => (socket ? [shard] : [])),
    dispatch(guildId, interaction) {
      const owners = [...sessions.values()].filter(
        ({ shard, shardCount }) => shard === shardOf(guildId, shardCount),
      );
      for (const session of owners) emit(session, 'INTERACTION_CREATE', interaction);
      return owners.length > 0;
    },
    dropGateway(code) {
      for (const socket of sockets.clients) {
        detach(socket, code);
        if (code === undefined) socket.terminate();
        else socket.close(code);
      }
    },
    refuseGateway: () => refuse('all'),
    refuseResume: () => refuse('resumes'),
  };
}

function decode(data: RawData): z.infer<typeof frame> | undefined {
  try {
    return frame.parse(JSON.parse(String(data)));
  } catch {
    return undefined;
  }
}
