import { startDeadline } from '../base/deadline.js';

/** What was sent may have been carried out, or may yet be. */
export class NoAnswer extends Error {
  override readonly message = 'the server did not answer in time';
}

/** A frozen server keeps its connections open, so only a deadline ends the wait for it. */
export function inTime<R>(answer: Promise<R>, ms?: number): Promise<R> {
  return new Promise((resolve, reject) => {
    const cancel = startDeadline(() => reject(new NoAnswer()), ms);
    answer.then(resolve, reject).finally(cancel);
  });
}
