"use client";

import { Download } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { AuditEntry } from "@/domain/access/audit";
import { toIso } from "@/domain/time";
import { withParams } from "../api/request";
import { useApi } from "../api/use-api";
import { Badge } from "../ui/badge";
import { Button, buttonClass } from "../ui/button";
import { Card } from "../ui/card";
import { plural, wallClock, zoneName } from "../ui/format";
import { Empty, QueryView } from "../ui/states";
import { Grid } from "../ui/table-grid";
import type { Column } from "../ui/table-rows";
import { FilterForm } from "./filter-form";
import { AUDIT_PARAMS, apiFilters } from "./search-params";

const LINES_SHOWN = 3;

function Details({ details }: AuditEntry): ReactNode {
  const lines = details.split("\n").length;
  if (lines <= LINES_SHOWN) return details;
  return (
    <details>
      <summary className="cursor-pointer">{plural(lines, "line")}</summary>
      {details}
    </details>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
  {
    id: "time",
    header: "Time",
    className: "whitespace-nowrap tabular-nums",
    // With the year, because entries are kept for longer than anything else.
    value: ({ time }) => `${toIso(wallClock(time)).slice(0, 19).replace("T", " ")} ${zoneName(time)}`,
  },
  { id: "actor", header: "Who", className: "wrap-anywhere min-w-48", value: ({ actor }) => actor },
  {
    id: "action",
    header: "Action",
    className: "min-w-36 font-medium",
    cell: ({ action, outcome }) => (
      <>
        {action} {outcome !== "done" && <Badge tone={outcome === "started" ? "neutral" : "danger"}>{outcome}</Badge>}
      </>
    ),
  },
  {
    id: "target",
    header: "Target",
    className: "wrap-anywhere min-w-44",
    cell: ({ target }) => (
      <span title={target} className="line-clamp-3">
        {target}
      </span>
    ),
  },
  {
    id: "details",
    header: "Details",
    className: "wrap-anywhere min-w-48 whitespace-pre-wrap text-muted text-xs",
    cell: (entry) => <Details {...entry} />,
  },
];

export function AuditLog({ actions }: { actions: readonly string[] }): ReactNode {
  const [{ cursor, ...filters }, setParams] = useQueryStates(AUDIT_PARAMS);
  const query = useApi("/api/v1/audit", { ...apiFilters(filters), cursor });
  const older = query.data?.next_cursor;
  return (
    <Card flush>
      <FilterForm filters={filters} actions={actions} onFilter={(given) => setParams({ ...given, cursor: null })} />
      <QueryView query={query} height={320}>
        {({ rows }) =>
          rows.length > 0 ? (
            <Grid label="Audit log" rows={rows} columns={COLUMNS} rowKey={({ id }) => id} />
          ) : (
            <Empty
              title="No entry matches"
              action={<Button onClick={() => setParams(null)}>Clear the filters</Button>}
            />
          )
        }
      </QueryView>
      <div className="flex flex-wrap items-center gap-2 px-4 py-2.5">
        <p className="mr-auto text-muted text-xs">
          {query.data && plural(query.data.rows.length, "entry", "entries")}
          {older && ", and older ones"}
        </p>
        <a
          download
          aria-label="Download every matching entry as CSV"
          className={buttonClass({ variant: "ghost" })}
          href={withParams("/api/v1/audit/export", apiFilters(filters))}
        >
          <Download aria-hidden />
          CSV
        </a>
        {cursor && <Button onClick={() => setParams({ cursor: null }, { scroll: true })}>Newest</Button>}
        {older && <Button onClick={() => setParams({ cursor: older }, { scroll: true })}>Older</Button>}
      </div>
    </Card>
  );
}
