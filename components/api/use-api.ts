"use client";

import { keepPreviousData, type UseMutationResult, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type Params, request } from "./request";

export const REFRESH_MS = 15_000;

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

export function useApi<Data>(path: string, params: Params = {}, options: ApiOptions = {}): Loadable<Data> {
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: [path, params],
    queryFn: ({ signal }) => request<Data>(path, { params, signal }),
    enabled: options.enabled,
    refetchInterval: options.refreshMs ?? REFRESH_MS,
    // A paused page must stay as it is when its tab comes back.
    refetchOnWindowFocus: options.refreshMs !== false,
    placeholderData: keepPreviousData,
  });
  return { data, error, isPlaceholderData, refetch };
}

/** Makes a change, then refreshes everything on the page. */
export function useChange<Input = void, Result = unknown>(
  change: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useMutation({ mutationFn: change, onSuccess: () => client.invalidateQueries() });
}
