"use client";

import { Download } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { OUTCOME_DESCRIPTIONS } from "@/domain/causes/causes";
import { isRate, type Metric } from "@/domain/metrics/definitions";
import { DESCRIBED_METRICS, DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { withParams } from "../api/request";
import { useScopedApi } from "../api/use-scoped-api";
import { CallDetail } from "../call-parts/call-detail";
import { CauseChip } from "../cause-parts/cause-chip";
import { usePageScope } from "../filters/page-scope";
import { FilterChip, ScopeBar } from "../filters/scope-bar";
import { Button, buttonClass } from "../ui/button";
import { Card } from "../ui/card";
import { Dialog } from "../ui/dialog";
import { Select } from "../ui/field";
import { plural } from "../ui/format";
import { QueryView } from "../ui/states";
import { CallSearch } from "./call-search";
import { CallsTable } from "./calls-table";
import { PLACE_PARAMS, SELECTION_PARAMS } from "./search-params";

const EXPORTS = [
  ["csv", "CSV"],
  ["jsonl", "JSON Lines"],
];

export function Calls(): ReactNode {
  const scope = usePageScope();
  const [selection, setSelection] = useQueryStates(SELECTION_PARAMS, { history: "push" });
  const [place, setPlace] = useQueryStates(PLACE_PARAMS, { history: "push" });
  const query = useScopedApi("/api/v1/calls", { ...selection, cursor: place.cursor });
  const total = useScopedApi("/api/v1/calls/count", selection).data;
  const older = query.data?.next_cursor;

  function select(change: Partial<typeof selection>): void {
    setSelection(change);
    setPlace({ cursor: null });
  }
  function turnTo(cursor: string | null): void {
    setPlace({ cursor }, { scroll: true });
  }

  return (
    <>
      <ScopeBar>
        {selection.without.map((metric) => (
          <FilterChip
            key={metric}
            name="Not"
            value={DESCRIPTIONS[metric].name}
            onRemove={() => select({ without: selection.without.filter((other) => other !== metric) })}
          />
        ))}
        <CauseChip {...selection} onRemove={() => select({ cause: null, path: null })} />
        {selection.outcome && (
          <FilterChip
            name="Outcome"
            value={OUTCOME_DESCRIPTIONS[selection.outcome].title}
            onRemove={() => select({ outcome: null })}
          />
        )}
      </ScopeBar>
      <Card flush>
        <div className="flex flex-wrap items-center gap-2 px-4 py-3">
          <Select
            aria-label="Kind of call"
            value={selection.metric ?? ""}
            onChange={(event) => select({ metric: (event.target.value as Metric) || null, without: [] })}
          >
            <option value="">All attempts</option>
            {DESCRIBED_METRICS.filter((metric) => !isRate(metric) || metric === selection.metric).map((metric) => (
              <option key={metric} value={metric}>
                {DESCRIPTIONS[metric].name}
              </option>
            ))}
          </Select>
          <CallSearch search={selection.search} onSearch={(search) => select({ search })} />
          {scope.ready &&
            EXPORTS.map(([format, name]) => (
              <a
                key={format}
                download
                aria-label={`Download these calls as ${name}`}
                className={buttonClass({ variant: "ghost" })}
                href={withParams("/api/v1/calls/export", { ...scope.params, ...selection, format })}
              >
                <Download aria-hidden />
                {name}
              </a>
            ))}
        </div>
        <QueryView query={query} height={480}>
          {({ rows }) => (
            <CallsTable
              rows={rows}
              search={selection.search}
              open={(call) => setPlace({ call: call.id, call_time: call.time })}
            />
          )}
        </QueryView>
        <div className="flex items-center gap-2 px-4 py-2.5">
          <p className="mr-auto text-muted text-xs">
            {total && total.count > 0 && `${total.capped ? "More than " : ""}${plural(total.count, "call")}`}
          </p>
          {place.cursor && <Button onClick={() => turnTo(null)}>Newest</Button>}
          {older && <Button onClick={() => turnTo(older)}>Older</Button>}
        </div>
      </Card>
      <Dialog
        size="side"
        title="Call"
        open={place.call !== null}
        onClose={() => setPlace({ call: null, call_time: null })}
      >
        {place.call && <CallDetail id={place.call} time={place.call_time ?? ""} />}
      </Dialog>
    </>
  );
}
