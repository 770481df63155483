"use client";

import { useEffect, useState } from "react";

let queue: Promise<unknown> = Promise.resolve();

/** Gives `value` once this chart's turn has come. Charts that all drew at once would freeze the page. */
export function useTurn<Value>(value: Value): Value | undefined {
  const [shown, setShown] = useState<{ value: Value }>();
  useEffect(() => {
    let current = true;
    queue = queue.then(() => {
      if (!current) return;
      setShown({ value });
      return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    });
    return () => {
      current = false;
    };
  }, [value]);
  return shown?.value;
}
