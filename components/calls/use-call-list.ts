"use client";

import type { inferParserType } from "nuqs";
import type { CallsResult } from "@/domain/calls/record";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import type { Params } from "../api/types";
import { type Loadable, useRead } from "../api/use-api";
import { useScopedApi } from "../api/use-scoped-api";
import { usePageScope } from "../filters/page-scope";
import type { SELECTION_PARAMS } from "./search-params";

interface CallList {
  page: Loadable<CallsResult>;
  /** Set when a search finds nothing in the page's scope. An id from a ticket must be found whatever the filters. */
  elsewhere?: Loadable<CallsResult>;
  /** Selects the whole of the list that is shown, for its count and its export. Absent while none is shown. */
  whole?: Params;
}

export function useCallList(selection: inferParserType<typeof SELECTION_PARAMS>, cursor: string | null): CallList {
  const { now, live, paramsUpTo } = usePageScope();
  const page = useScopedApi("/api/v1/calls", { ...selection, cursor });
  const first = useScopedApi("/api/v1/calls", { ...selection, cursor: null });
  const isElsewhere = selection.search !== null && first.data?.rows.length === 0 && !first.isPlaceholderData;
  const everywhere = { from: toIso(0), to: toIso(floorTo(now, DAY_MS) + 2 * DAY_MS), search: selection.search };
  const elsewhere = useRead("/api/v1/calls", everywhere, { enabled: isElsewhere, refreshMs: live ? undefined : false });

  const newest = (isElsewhere ? elsewhere : first).data?.rows[0]?.time;
  if (!isElsewhere) return { page, whole: newest ? { ...paramsUpTo(newest), ...selection } : undefined };
  if (!newest) return { page, elsewhere };
  return { page, elsewhere, whole: live ? everywhere : { ...everywhere, to: toIso(Date.parse(newest) + 1) } };
}
