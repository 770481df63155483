"use client";

import { useEffect, useState } from "react";
import { floorTo, MINUTE_MS } from "@/metrics/time";

const TICK_MS = 1_000;

/** The server's time, renewed each minute. A browser's clock that is wrong must not hide the newest calls. */
export function useClock(serverTime: number, running: boolean): number {
  const [skew] = useState(() => serverTime - Date.now());
  const [now, setNow] = useState(serverTime);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => {
      const time = Date.now() + skew;
      setNow((shown) => (floorTo(shown, MINUTE_MS) === floorTo(time, MINUTE_MS) ? shown : time));
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [skew, running]);
  return now;
}
