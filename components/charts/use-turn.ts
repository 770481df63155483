"use client";

import { replaceEqualDeep } from "@tanstack/react-query";
import { useEffect, useState } from "react";

let queue: Promise<unknown> = Promise.resolve();

/**
 * Gives `value` once this chart's turn has come, because charts that all drew at once would freeze the page.
 * A value equal to the one shown changes nothing.
 */
export function useTurn<Value>(value: Value): Value | undefined {
  const [shown, setShown] = useState<Value>();
  const next = replaceEqualDeep(shown, value);
  useEffect(() => {
    if (next === shown) return;
    let current = true;
    queue = queue.then(() => {
      if (!current) return;
      setShown(next);
      return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    });
    return () => {
      current = false;
    };
  }, [next, shown]);
  return shown;
}
