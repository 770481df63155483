"use client";

import type { CauseKey } from "@/domain/causes/status";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import type { Params } from "../api/types";
import { usePageScope } from "../filters/page-scope";

const NO_FILTERS = { account: null, model: null, service: null, release: null, route: null, environments: null };

interface OwnLinks {
  cause: (key: CauseKey, time: string) => string;
  account: (labels: { account: string; environment: string }, time: string) => string;
}

/** A conversation can be opened under any filters and range. Its links leave those that would hide it. */
export function useOwnLinks(): OwnLinks {
  const { href, range } = usePageScope();
  function link(path: string, params: Params, time: string): string {
    const [at, day] = [Date.parse(time), floorTo(Date.parse(time), DAY_MS)];
    const around = { range: null, from: toIso(Math.max(0, day - 6 * DAY_MS)), to: toIso(day + DAY_MS) };
    return href(path, { ...NO_FILTERS, ...((at < range.from || at >= range.to) && around), ...params });
  }
  return {
    cause: ({ environment, service, cause, path }, time) =>
      link(`/causes/${cause}`, { environment, service, path }, time),
    account: ({ account, environment }, time) => link("/conversations", { account, environment }, time),
  };
}
