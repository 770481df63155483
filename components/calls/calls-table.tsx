"use client";

import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import { useApi } from "../api/use-api";
import { NoCalls } from "../call-parts/no-calls";
import { usePageScope } from "../filters/page-scope";
import { Empty, QueryView } from "../ui/states";
import { Grid } from "../ui/table-grid";
import { callColumns } from "./call-columns";

interface CallsTableProps {
  rows: readonly CallRecord[];
  search?: string | null;
  open: (call: CallRecord) => void;
}

/** An id from a ticket must be found whatever the page happens to be filtered by. */
function FoundElsewhere({ search, open }: { search: string; open: CallsTableProps["open"] }): ReactNode {
  const to = toIso(floorTo(usePageScope().now, DAY_MS) + 2 * DAY_MS);
  return (
    <QueryView query={useApi("/api/v1/calls", { from: toIso(0), to, search })} className="gap-0!">
      {({ rows, next_cursor }) =>
        rows.length === 0 ? (
          <Empty title="No call has this id or label">
            The search takes a whole id or label, and looked at every call that is still kept.
          </Empty>
        ) : (
          <>
            <p role="status" className="border-t px-4 py-2.5 text-warning">
              Nothing matches in this range, with this environment, kind and filters. Outside them, the search finds{" "}
              {next_cursor ? "these calls, and older ones" : "the following"}.
            </p>
            <CallsTable rows={rows} open={open} />
          </>
        )
      }
    </QueryView>
  );
}

export function CallsTable({ rows, search, open }: CallsTableProps): ReactNode {
  if (rows.length === 0) return search ? <FoundElsewhere search={search} open={open} /> : <NoCalls />;
  return <Grid label="Calls" rows={rows} columns={callColumns(open)} rowKey={({ id, time }) => time + id} />;
}
