import { onTestFinished } from 'vitest';
import { openRoom } from '../../src/demo/room.js';
import { serveRoom } from '../../src/demo/server.js';
import { connect } from '../sandbox/setup.js';

/** The demo's server over a bot that is not ours, whose answers the test writes. */
export async function serve(answer, { pageFolder = undefined, ...options } = {}) {
  const { sandbox, client } = await connect(options);
  client.on('interactionCreate', answer);
  const room = openRoom(sandbox, {
    starters: [],
    languages: { 'en-US': 'English', de: 'Deutsch', ja: '日本語' },
  });
  const { url, stop } = await serveRoom(room, 0, pageFolder);
  onTestFinished(stop);
  return { sandbox, room, url, stop };
}
