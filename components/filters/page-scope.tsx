"use client";

import { type Nullable, useQueryStates } from "nuqs";
import { createContext, type ReactNode, use, useCallback, useState } from "react";
import { defaultEnvironment } from "@/domain/environments";
import { DIMENSIONS, type Dimension, type Filters, type Group, UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import type { EnvironmentsResult } from "@/domain/metrics/overview";
import { type Interval, type TimeRange, toIso } from "@/domain/time";
import { withParams } from "../api/request";
import type { Params } from "../api/types";
import { type Loadable, useApi } from "../api/use-api";
import { useLocalTime } from "../ui/time-zone";
import { DEFAULT_PRESET, intervalFor, type Preset, presetRange, rangeProblem } from "./range";
import { SCOPE_PARAMS } from "./search-params";
import { useClock } from "./use-clock";

/** The range and filters that a page shows. They live in the address. */
export interface PageScope {
  now: number;
  range: TimeRange;
  /** Absent for a custom range. */
  preset?: Preset;
  /** Why the range in the address was not used. */
  rangeProblem?: string;
  interval: Interval;
  /** With the default environment filled in. */
  filters: Filters;
  /** The range and filters as the API takes them. */
  params: Params;
  /** `params` for what must agree with a list. While paused, they end with the time of its newest row. */
  paramsUpTo: (newest: string | undefined) => Params;
  environments: Loadable<EnvironmentsResult>;
  /** False until it is known which environment and interval to show. */
  ready: boolean;
  live: boolean;
  setLive: (live: boolean) => void;
  setRange: (range: Preset | TimeRange) => void;
  /** No values removes the filter; for `environment`, that asks for all of them. */
  setFilter: (dimension: Dimension, values: string[]) => void;
  /** Narrows to one value of each label given, and keeps the other filters. */
  filterBy: (group: Group) => void;
  clearFilters: () => void;
  /** Writes the default environment into the address, so that a copy of it keeps its meaning. */
  pinEnvironment: () => void;
  /** A link to another page that keeps this scope. `params` add to it or replace parts of it. */
  href: (path: string, params?: Params) => string;
}

const PageScopeContext = createContext<PageScope | undefined>(undefined);

export function usePageScope(): PageScope {
  const scope = use(PageScopeContext);
  if (!scope) throw new Error("usePageScope needs a PageScopeProvider");
  return scope;
}

const FIRST_CALL_POLL_MS = 2_000;

function useEnvironments(): Loadable<EnvironmentsResult> {
  const [none, setNone] = useState(false);
  const query = useApi("/api/v1/environments", {}, { refreshMs: none ? FIRST_CALL_POLL_MS : undefined });
  if (none !== (query.data?.environments.length === 0)) setNone(!none);
  return query;
}

export function PageScopeProvider({ serverTime, children }: { serverTime: number; children: ReactNode }): ReactNode {
  const [url, setParams] = useQueryStates(SCOPE_PARAMS);
  const setUrl = useCallback(
    (change: Partial<Nullable<typeof url>>) => setParams({ ...change, cursor: null }),
    [setParams],
  );
  const live = url.refresh !== "off";
  const now = useClock(serverTime, live, JSON.stringify(url));
  const [local] = useLocalTime();
  const environments = useEnvironments();

  const problem = rangeProblem(url.from, url.to);
  const custom = problem ? undefined : ({ from: url.from, to: url.to } as TimeRange);
  const preset = url.range ?? DEFAULT_PRESET;
  const range = custom ?? presetRange(preset, now, local);
  const times = { from: toIso(range.from), to: toIso(range.to) };

  const chosen: Filters = Object.fromEntries(
    DIMENSIONS.filter((dimension) => url[dimension].length > 0).map((dimension) => [dimension, url[dimension]]),
  );
  const environmentChosen = chosen.environment !== undefined || url.environments === "all";
  const environment = environmentChosen ? undefined : defaultEnvironment(environments.data?.environments ?? []);
  const filters = environment === undefined ? chosen : { ...chosen, environment: [environment] };
  const kept = { ...(custom ? times : { range: url.range }), ...filters, environments: url.environments };
  // Until the first environment is known, asking for none would add up all that arrive.
  const asked = environmentChosen ? filters : { environment: [UNKNOWN_LABEL], ...filters };
  const params = { ...times, ...asked };
  const pinEnvironment = useCallback(() => {
    if (environment !== undefined) setParams({ environment: [environment] }, { history: "replace" });
  }, [environment, setParams]);

  // Charts take this as a property, and redraw when it changes.
  const setRange = useCallback<PageScope["setRange"]>(
    (next) => setUrl(typeof next === "string" ? { range: next, from: null, to: null } : { range: null, ...next }),
    [setUrl],
  );

  const scope: PageScope = {
    now,
    range,
    preset: custom ? undefined : preset,
    rangeProblem: url.from === null && url.to === null ? undefined : problem,
    interval: intervalFor(range, environments.data && Date.parse(environments.data.calls_kept_since)),
    filters,
    params,
    paramsUpTo(newest) {
      const end = Date.parse(newest ?? "") + 1;
      return !live && end > range.from && end < range.to ? { ...params, to: toIso(end) } : params;
    },
    environments,
    ready: environments.data !== undefined,
    live,
    setLive: (on) => setParams({ refresh: on ? null : "off" }),
    setRange,
    setFilter: (dimension, values) =>
      setUrl({
        [dimension]: values,
        ...(dimension === "environment" && { environments: values.length > 0 ? null : "all" }),
      }),
    filterBy: (group) => setUrl(Object.fromEntries(Object.entries(group).map(([name, value]) => [name, [value]]))),
    pinEnvironment,
    clearFilters: () => setUrl({ account: null, model: null, service: null, release: null, route: null }),
    href: (path, params) => withParams(path, { ...kept, refresh: url.refresh, ...params }),
  };
  return <PageScopeContext value={scope}>{children}</PageScopeContext>;
}
