import { builtin, ownProcess } from "./runtime";

/** Taken once, so that the fake timers of a user's tests do not stop delivery. */
const timers = (ownProcess && builtin("node:timers")) ?? globalThis;
const { setTimeout, clearTimeout, setImmediate } = timers as typeof globalThis;

/** How long work goes on before the caller's event loop gets a turn. */
const SLICE_MS = 5;

/** Waits for the promise, but no longer than `ms`. */
export async function within(ms: number, promise: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await Promise.race([promise, timeout]);
  clearTimeout(timer);
}

/** A timer that does not keep the process alive. The function returned cancels it. */
export function inBackground(ms: number, task: () => void): () => void {
  const timer = setTimeout(task, ms);
  timer.unref?.();
  return () => clearTimeout(timer);
}

export function nextTurn(): Promise<void> {
  return new Promise((resolve) => (ownProcess ? setImmediate(resolve) : setTimeout(resolve, 0)));
}

/** Work that yields wherever it may be interrupted. It yields a promise only where `awaited` is used. */
export type Steps<Result> = Generator<Promise<unknown> | undefined, Result>;

/** Only for work that is run by `inSlices`. */
export function* awaited<Result>(promise: Promise<Result>): Steps<Result> {
  let outcome!: PromiseSettledResult<Result>;
  yield Promise.allSettled([promise]).then(([settled]) => {
    outcome = settled;
  });
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function inSlices<Result>(steps: Steps<Result>): Promise<Result> {
  let since = performance.now();
  for (;;) {
    const step = steps.next();
    if (!step.done && step.value) await step.value;
    if (performance.now() - since > SLICE_MS) {
      await nextTurn();
      since = performance.now();
    }
    if (step.done) return step.value;
  }
}
