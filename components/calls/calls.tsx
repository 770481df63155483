"use client";

import { Download } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { OUTCOME_DESCRIPTIONS } from "@/domain/causes/causes";
import { isRate, type Metric } from "@/domain/metrics/definitions";
import { DESCRIBED_METRICS, DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { withParams } from "../api/request";
import { CallDetail } from "../call-parts/call-detail";
import { NoCalls } from "../call-parts/no-calls";
import { CauseChip } from "../cause-parts/cause-chip";
import { FilterChip, ScopeBar } from "../filters/scope-bar";
import { Button, buttonClass } from "../ui/button";
import { Card } from "../ui/card";
import { Dialog } from "../ui/dialog";
import { Select } from "../ui/field";
import { QueryView } from "../ui/states";
import { CallCount } from "./call-count";
import { CallSearch } from "./call-search";
import { CallsTable, FoundElsewhere } from "./calls-table";
import { PLACE_PARAMS, SELECTION_PARAMS } from "./search-params";
import { useCallList } from "./use-call-list";

const EXPORTS = [
  ["csv", "CSV"],
  ["jsonl", "JSON Lines"],
];

export function Calls(): ReactNode {
  const [selection, setSelection] = useQueryStates(SELECTION_PARAMS);
  const [place, setPlace] = useQueryStates(PLACE_PARAMS);
  const { page, elsewhere, whole } = useCallList(selection, place.cursor);
  const older = page.data?.next_cursor;
  const open = (call: CallRecord): unknown => setPlace({ call: call.id, call_time: call.time });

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
          {whole &&
            EXPORTS.map(([format, name]) => (
              <a
                key={format}
                download
                aria-label={`Download these calls as ${name}`}
                className={buttonClass({ variant: "ghost" })}
                href={withParams("/api/v1/calls/export", { ...whole, format })}
              >
                <Download aria-hidden />
                {name}
              </a>
            ))}
        </div>
        {elsewhere ? (
          <FoundElsewhere query={elsewhere} open={open} />
        ) : (
          <QueryView query={page} height={480}>
            {({ rows }) => (rows.length > 0 ? <CallsTable rows={rows} open={open} /> : <NoCalls />)}
          </QueryView>
        )}
        <div className="flex items-center gap-2 px-4 py-2.5">
          <p className="mr-auto text-muted text-xs">{whole && <CallCount params={whole} />}</p>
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
