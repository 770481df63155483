const tasks = new Set<() => void>();

function runTasks(): void {
  for (const task of [...tasks]) task();
}

/** Tasks for when the process runs out of work. However many monitors there are, they share one listener. */
export const beforeExit = {
  add(task: () => void): void {
    if (tasks.size === 0) process.on("beforeExit", runTasks);
    tasks.add(task);
  },
  delete(task: () => void): void {
    if (tasks.delete(task) && tasks.size === 0) process.off("beforeExit", runTasks);
  },
};
