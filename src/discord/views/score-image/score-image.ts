import type { ChildProcess } from 'node:child_process';
import { refuseIfBundled } from '../../../base/bundled.js';
import { askChild, startChild } from '../../../base/child.js';
import { SECOND } from '../../../base/time.js';
import type { ScoreImageData } from './layout.js';

const MAX_WAITING = 500;
/** Far longer than any image takes, so that only a stuck process meets it. */
const GIVE_UP_AFTER = 20 * SECOND;
/** Long enough for friends who compare their scores to share one start. */
const STOP_WHEN_IDLE_FOR = 30 * SECOND;

let child: ChildProcess | undefined;
let idleTimer: NodeJS.Timeout | undefined;
let waiting = 0;
let lastInLine: Promise<unknown> = Promise.resolve();

/**
 * The score image as a PNG, or undefined when too many are waiting. Images are drawn one at a time in a child
 * process, so that they hold up nobody's press, and a quiet bot gets the canvas's memory back.
 */
export async function drawScoreImage(data: ScoreImageData): Promise<Buffer | undefined> {
  if (waiting >= MAX_WAITING) return undefined;
  waiting++;
  const image = lastInLine.then(() => drawInChild(data)).finally(() => waiting--);
  lastInLine = image.catch(() => undefined);
  return image;
}

/** After a fault only this image is lost, because the next one starts a new process. */
async function drawInChild(data: ScoreImageData): Promise<Buffer> {
  clearTimeout(idleTimer);
  if (!child?.connected) {
    refuseIfBundled();
    // The canvas would otherwise read every font on the host.
    child = startChild(new URL('child.js', import.meta.url), { DISABLE_SYSTEM_FONTS_LOAD: '1' });
  }
  try {
    const png = await askChild<Buffer>(child, data, GIVE_UP_AFTER);
    idleTimer = setTimeout(stopChild, STOP_WHEN_IDLE_FOR).unref();
    return png;
  } catch (error) {
    stopChild();
    throw error;
  }
}

function stopChild(): void {
  child?.kill('SIGKILL');
  child = undefined;
}
