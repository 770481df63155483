/** Every way in which a process ends. Only synchronous work is sure to finish there. */

import { ownProcess } from "../runtime";

/** How long, in all, a server that takes nothing may hold up the end. */
const PATIENCE_MS = 1_500;
const STOP_SIGNALS = ["SIGTERM", "SIGINT"] as const;
const SHARED = Symbol.for("bindwatch.exit");

type Task = (patienceMs: number) => void;

interface Exit {
  tasks: Set<Task>;
  watchesExit?: boolean;
  watchesSignals?: boolean;
}

/** A bundler can put several copies of this package in one process. They must not wait for the server in turn. */
function sharedExit(): Exit {
  const scope = globalThis as { [SHARED]?: Exit };
  scope[SHARED] ??= { tasks: new Set() };
  return scope[SHARED];
}

function runTasks(): void {
  const tasks = [...sharedExit().tasks];
  for (const task of tasks) {
    try {
      task(PATIENCE_MS / tasks.length);
    } catch {
      // An error here would change the exit code.
    }
  }
}

/**
 * Listening takes away a signal's default, which is to end the process. So when no listener of the application's is
 * left, `process.kill` is what ends it: ours calls that, and so does a handler that has finished its own work.
 */
function watchSignals(host: NodeJS.Process): void {
  const kill = host.kill.bind(host);
  // Each knows its own signal, since `process.emit("SIGINT")` does not tell a listener which it is.
  const watched = STOP_SIGNALS.map((name) => ({
    name,
    onSignal: (): void => {
      if (host.listenerCount(name) === 0) host.kill(host.pid, name);
    },
  }));
  host.kill = (pid, signal) => {
    const stop = watched.find(({ name }) => name === (signal ?? "SIGTERM"));
    if (pid === host.pid && stop && host.listeners(stop.name).every((listener) => listener === stop.onSignal)) {
      runTasks();
      host.off(stop.name, stop.onSignal);
    }
    return kill(pid, signal);
  };
  // First and once, so that other listeners are all still there to be counted, and do not count this one.
  // It stays when there is nothing to deliver: a signal that arrives while its last listener is removed is lost.
  for (const { name, onSignal } of watched) host.prependOnceListener(name, onSignal);
}

export function watchForExit(onSignals: boolean): void {
  if (!ownProcess) return;
  const exit = sharedExit();
  if (!exit.watchesExit) ownProcess.on("exit", runTasks);
  exit.watchesExit = true;
  // Process 1 ignores a signal that it does not handle, and on Windows one cannot be sent again.
  if (!onSignals || exit.watchesSignals || ownProcess.pid === 1 || ownProcess.platform === "win32") return;
  exit.watchesSignals = true;
  watchSignals(ownProcess);
}

/** Says whether `task` has work to do if the process ends now. */
export function runAtExit(task: Task, isNeeded: boolean): void {
  if (!ownProcess) return;
  if (isNeeded) sharedExit().tasks.add(task);
  else sharedExit().tasks.delete(task);
}
