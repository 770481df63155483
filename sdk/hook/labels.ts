import { AsyncLocalStorage } from "node:async_hooks";
import { types } from "node:util";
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
    else if (types.isGeneratorObject(result)) this.bindIterator(result, labels);
    return result;
  }

  /** A generator's body runs in the context of whoever reads it. */
  private bindIterator<Source extends object>(iterator: Source, labels: Labels): Source {
    for (const name of ["next", "return", "throw"]) {
      const method = Reflect.get(iterator, name) as Method | undefined;
      if (!method) continue;
      const value: Method = (...args) => this.storage.run(labels, () => method.apply(iterator, args));
      Reflect.defineProperty(iterator, name, { value, configurable: true, writable: true });
    }
    return iterator;
  }

  /** A `toolRunner` sends nothing until it is iterated or awaited, which is after `run` has returned. */
  private bindRunner(runner: AsyncIterable<unknown>, labels: Labels): void {
    const iterate = runner[Symbol.asyncIterator].bind(runner);
    const value = (): AsyncIterator<unknown> => this.bindIterator(iterate(), labels);
    Reflect.defineProperty(runner, Symbol.asyncIterator, { value, configurable: true, writable: true });
  }
}

function isLazyRunner(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && "runUntilDone" in value && Symbol.asyncIterator in value;
}
