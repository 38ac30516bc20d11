/** Work that nobody awaits, counted so that a stop can wait for it. A task must not reject. */
export interface Tasks {
  add(task: Promise<void>): void;
  fewerThan(limit: number): Promise<void>;
}

export function createTasks(): Tasks {
  let running = 0;
  let waiting: (() => void)[] = [];

  function finish(): void {
    running -= 1;
    const woken = waiting;
    waiting = [];
    for (const wake of woken) wake();
  }

  return {
    add(task) {
      running += 1;
      void task.finally(finish);
    },
    async fewerThan(limit) {
      while (running >= limit) await new Promise<void>((resolve) => waiting.push(resolve));
    },
  };
}
