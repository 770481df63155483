"use client";

import { keepPreviousData, type UseMutationResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { isOutage, useReportOutage } from "./outage";
import { send } from "./request";
import type { Arguments, Params, ParamsOf, ReadPath, ResultOf } from "./types";
import { useSingleMutation } from "./use-single-mutation";

export const REFRESH_MS = 15_000;
const OUTAGE_RETRY_MS = 3_000;

export interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  /** `data` answers the previous parameters, while the new answer is on its way. */
  isPlaceholderData: boolean;
  refetch: () => unknown;
}

export interface ApiOptions {
  enabled?: boolean;
  refreshMs?: number | false;
}

/** Reads a path of the API, and keeps the answer fresh. */
export function useApi<Path extends ReadPath>(
  path: Path,
  ...[params, options]: Arguments<ParamsOf<`GET ${Path}`>, [ApiOptions?]>
): Loadable<ResultOf<`GET ${Path}`>> {
  return useRead(path, params as Params | undefined, options);
}

/** `useApi` for a hook that checks the parameters itself. */
export function useRead<Path extends ReadPath>(
  path: Path,
  params: Params = {},
  options: ApiOptions = {},
): Loadable<ResultOf<`GET ${Path}`>> {
  const query = useQuery({
    queryKey: [path, params],
    queryFn: ({ signal }) => send(`GET ${path}`, { params, signal }) as Promise<ResultOf<`GET ${Path}`>>,
    enabled: options.enabled,
    refetchInterval: ({ state }) => (isOutage(state.error) ? OUTAGE_RETRY_MS : (options.refreshMs ?? REFRESH_MS)),
    // A paused page must stay as it is when its tab comes back.
    refetchOnWindowFocus: options.refreshMs !== false,
    placeholderData: keepPreviousData,
  });
  // While it tries again, a query without data forgets its error. The reason would blink, and a placeholder show.
  const [lastError, setLastError] = useState(query.error);
  if (query.error && query.error !== lastError) setLastError(query.error);
  const error = query.error ?? (query.errorUpdatedAt > query.dataUpdatedAt ? lastError : null);
  useReportOutage(options.enabled === false ? null : error);
  return { data: query.data, error, isPlaceholderData: query.isPlaceholderData, refetch: query.refetch };
}

/** Makes a change, then refreshes everything on the page. */
export function useChange<Input = void, Result = unknown>(
  change: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useSingleMutation({ mutationFn: change, onSuccess: () => client.invalidateQueries() });
}
