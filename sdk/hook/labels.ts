import { AsyncLocalStorage } from "node:async_hooks";
import type { Labels } from "../event";
import { wireLabels } from "../text";
import type { LabelValues } from "../types";

type Method = (...args: unknown[]) => unknown;

/** The labels in force for the calling code, followed across `await`. */
export class LabelScope {
  private readonly storage = new AsyncLocalStorage<Labels>();
  private readonly defaults: Labels;

  constructor(defaults: LabelValues) {
    this.defaults = wireLabels(defaults);
  }

  current(): Labels {
    return this.storage.getStore() ?? this.defaults;
  }

  run<Result>(values: LabelValues, run: () => Result): Result {
    const labels = { ...this.current(), ...wireLabels(values) };
    const result = this.storage.run(labels, run);
    if (isLazyRunner(result)) this.bindRunner(result, labels);
    return result;
  }

  /** A `toolRunner` sends nothing until it is iterated or awaited, which is after `run` has returned. */
  private bindRunner(runner: AsyncIterable<unknown>, labels: Labels): void {
    const iterate = runner[Symbol.asyncIterator].bind(runner);
    const value = (): AsyncIterator<unknown> => {
      const iterator = iterate();
      const next = iterator.next.bind(iterator) as Method;
      return Object.assign(iterator, { next: (...args: unknown[]) => this.storage.run(labels, next, ...args) });
    };
    Reflect.defineProperty(runner, Symbol.asyncIterator, { value, configurable: true, writable: true });
  }
}

function isLazyRunner(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && "runUntilDone" in value && Symbol.asyncIterator in value;
}
