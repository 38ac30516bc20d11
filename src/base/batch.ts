interface Waiting<In, Out> {
  readonly item: In;
  resolve(result: Out): void;
  reject(error: unknown): void;
}

/**
 * Gives a function that runs one item at once, and gathers the items of the same key that arrive meanwhile
 * into the next run. `run` must give one result for each item, in order.
 */
export function inBatches<In, Out>(
  run: (key: string, items: readonly In[]) => Promise<readonly Out[]>,
): (key: string, item: In) => Promise<Out> {
  const queues = new Map<string, Waiting<In, Out>[]>();

  async function drain(key: string, queue: Waiting<In, Out>[]): Promise<void> {
    queues.set(key, queue);
    while (queue.length > 0) {
      const batch = queue.splice(0);
      const items = batch.map(({ item }) => item);
      try {
        const results = await run(key, items);
        for (const [position, result] of results.entries()) batch[position]?.resolve(result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    queues.delete(key);
  }

  return (key, item) =>
    new Promise((resolve, reject) => {
      const queue = queues.get(key);
      if (queue) queue.push({ item, resolve, reject });
      else void drain(key, [{ item, resolve, reject }]);
    });
}
