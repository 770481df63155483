"use client";

import { useScope } from "../filters/scope";
import type { Params } from "./request";
import { type ApiOptions, type Loadable, useApi } from "./use-api";

/** `useApi` with the page's range and filters. It waits until the environment is known, so that none are mixed. */
export function useScopedApi<Data>(path: string, params: Params = {}, options: ApiOptions = {}): Loadable<Data> {
  const scope = useScope();
  const query = useApi<Data>(
    path,
    { ...scope.params, ...params },
    {
      enabled: scope.ready && options.enabled !== false,
      refreshMs: scope.live ? options.refreshMs : false,
    },
  );
  return scope.ready ? query : { ...scope.environments, data: undefined };
}
