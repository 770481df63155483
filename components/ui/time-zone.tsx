"use client";

import { usePathname } from "next/navigation";
import { createContext, type ReactNode, use, useMemo, useState, useSyncExternalStore } from "react";
import { showLocalTime } from "./format";

const STORAGE_KEY = "bindwatch.local-time";

function subscribe(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

/** Whether this browser shows its own time zone in place of UTC. The server always draws UTC. */
export function useLocalTime(): [local: boolean, setLocal: (local: boolean) => void] {
  const local = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(STORAGE_KEY) === "true",
    () => false,
  );
  function setLocal(next: boolean): void {
    localStorage.setItem(STORAGE_KEY, String(next));
    // The browser tells only the other tabs.
    dispatchEvent(new Event("storage"));
  }
  return [local, setLocal];
}

const Kept = createContext(new Map<string, unknown>());

/** Draws its children afresh in the chosen zone, so that formatting a time needs no hook. */
export function InTimeZone({ children }: { children: ReactNode }): ReactNode {
  const [local] = useLocalTime();
  showLocalTime(local);
  const page = usePathname();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each page starts with nothing kept
  const kept = useMemo(() => new Map<string, unknown>(), [page]);
  return (
    <Kept key={String(local)} value={kept}>
      {children}
    </Kept>
  );
}

/** State that outlives a change of time zone, which resets all other state. It ends with the page. */
export function useKeptState<Value>(name: string): [Value | undefined, (value: Value) => void] {
  const kept = use(Kept);
  const [value, setValue] = useState(kept.get(name) as Value | undefined);
  function keep(next: Value): void {
    kept.set(name, next);
    setValue(next);
  }
  return [value, keep];
}
