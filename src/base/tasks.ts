/** Work that nobody awaits, counted so that a stop can wait for it. A task must not reject. */
export interface Tasks {
  add(task: Promise<void>): void;
  isEmpty(): boolean;
  fewerThan(limit: number): Promise<void>;
  /** Waits for the tasks that are running now, and for no later one. */
  allSoFar(): Promise<void>;
}

export function createTasks(): Tasks {
  const running = new Set<Promise<void>>();
  const waiting: (() => void)[] = [];

  function finish(task: Promise<void>): void {
    running.delete(task);
    for (const wake of waiting.splice(0)) wake();
  }

  return {
    add(task) {
      running.add(task);
      void task.finally(() => finish(task));
    },
    isEmpty: () => running.size === 0,
    allSoFar: async () => void (await Promise.all(running)),
    async fewerThan(limit) {
      while (running.size >= limit) await new Promise<void>((resolve) => waiting.push(resolve));
    },
  };
}
