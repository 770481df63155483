"use client";

import type { ReactNode } from "react";
import type { CallRecord, CallsResult } from "@/domain/calls/record";
import type { Loadable } from "../api/use-api";
import { Empty, QueryView } from "../ui/states";
import { Grid } from "../ui/table-grid";
import { callColumns } from "./call-columns";

type Open = (call: CallRecord) => void;

export function CallsTable({ rows, open }: { rows: readonly CallRecord[]; open: Open }): ReactNode {
  return <Grid label="Calls" rows={rows} columns={callColumns(open)} rowKey={({ id, time }) => time + id} />;
}

/** What a search finds outside the page's range and filters. */
export function FoundElsewhere({ query, open }: { query: Loadable<CallsResult>; open: Open }): ReactNode {
  return (
    <QueryView query={query} className="gap-0!">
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
