// Work that would block the bot, or swell it, is done in a child process. A worker thread would not do, because
// a native library stays in memory after the thread that loaded it has ended.
import { type ChildProcess, fork, type Serializable } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { messageOf } from './message-of.js';

/** Under pm2 or a service, Windows would open a console for each child. `fork` takes this, though its type omits it. */
const NO_WINDOW = { windowsHide: true };

/**
 * Runs a module, named by its `.js` file as in an import. The child does not keep this process alive.
 */
export function startChild(module: URL, env: NodeJS.ProcessEnv = {}): ChildProcess {
  const isSource = import.meta.url.endsWith('.ts');
  const child = fork(isSource ? new URL(module.href.replace(/\.js$/, '.ts')) : module, {
    // The parent's own flags, such as --inspect or --input-type, could stop the child from starting.
    execArgv: isSource ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href] : [],
    // Under `node --watch`, this variable would make the child send a message for each file that it loads.
    env: { ...process.env, WATCH_REPORT_DEPENDENCIES: undefined, ...env },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    ...NO_WINDOW,
  });
  // An error without a listener would end this process. A caller who cares, such as `askChild`, listens too.
  child.on('error', () => {}).unref();
  // Bun's channel has no `unref`.
  child.channel?.unref?.();
  return child;
}

/** Ask one question at a time. This process stays alive until the answer comes, or the time is up. */
export async function askChild<Answer>(
  child: ChildProcess,
  question: Serializable,
  timeoutMs: number,
): Promise<Answer> {
  const asking = new AbortController();
  const giveUp = (reason: string): void =>
    asking.abort(new Error(`A child process stopped answering (${reason}).`));
  const onExit = (status: number | null, signal: string | null): void =>
    giveUp(`it ended with ${signal ?? `status ${status}`}`);
  const timer = setTimeout(giveUp, timeoutMs, 'it took too long');
  child.once('exit', onExit);
  try {
    // A child that could not be started is not connected, and emits the reason as an error.
    if (child.connected) child.send(question);
    const [{ answer, failure }] = await once(child, 'message', { signal: asking.signal });
    if (failure !== undefined) throw new Error(failure);
    return answer;
  } catch (error) {
    throw asking.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    child.off('exit', onExit);
  }
}

/** The child's side of `askChild`. The child ends when its parent does, even in the middle of an answer. */
export function answerParent<Question>(answer: (question: Question) => Promise<unknown>): void {
  process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
  process.on('message', (question: Question) =>
    answer(question).then(
      (result) => process.send?.({ answer: result }),
      (error) => process.send?.({ failure: messageOf(error) }),
    ),
  );
}
