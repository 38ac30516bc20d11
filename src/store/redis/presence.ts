// A bot subscribes to a channel on which nothing is published, and a restore counts the subscribers. Unlike a
// heartbeat this costs no commands, and it ends the moment that the bot's process dies.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, connect } from './connection.js';
import { PREFIX } from './scripts.js';

const RESUBSCRIBE_MS = 1000;
/** A bot that has just stopped may be counted until Redis notices its closed socket. */
const RECOUNT_MS = 500;

/** A server's databases share their channels, so the name holds the database's number. */
const channelOf = (url: URL): string => `${PREFIX}bots:${Number(url.pathname.slice(1))}`;

/** Stays subscribed, across lost connections, until the returned function is called. */
export async function subscribeAsBot(url: URL): Promise<() => void> {
  // A connection that has subscribed can send nothing else.
  const connection = await connect(url);
  const subscribe = () => connection.call((client) => client.subscribe(channelOf(url), () => {}));
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  function subscribeLater(): void {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(() => subscribe().catch(subscribeLater), RESUBSCRIBE_MS);
  }

  function stop(): void {
    stopped = true;
    clearTimeout(timer);
    connection.close();
  }

  connection.onDisconnect = subscribeLater;
  try {
    await subscribe();
    return stop;
  } catch (error) {
    stop();
    throw error;
  }
}

export async function hasBots(connection: Connection, url: URL): Promise<boolean> {
  const count = () => connection.call((client) => client.pubSubNumSub(channelOf(url)));
  const anyCounted = async () => Object.values(await count()).some((subscribers) => subscribers > 0);
  return (await anyCounted()) && sleep(RECOUNT_MS).then(anyCounted);
}
