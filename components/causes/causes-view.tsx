"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { CAUSE_LIMITS, type CauseList, type CauseSummary } from "@/domain/causes/report";
import { needsAttention } from "@/domain/causes/status";
import { useScopedApi } from "../api/use-scoped-api";
import { CauseRows } from "../cause-parts/cause-rows";
import { Card } from "../ui/card";
import { CsvFooter } from "../ui/csv-footer";
import { Input } from "../ui/field";
import { formatCount } from "../ui/format";
import { Segmented } from "../ui/segmented";
import { Empty, QueryView } from "../ui/states";
import { causeRecord } from "./cause-record";
import { EvidenceNote, NoCauses } from "./evidence";
import { Hints } from "./hints";
import { RemovalHints } from "./removal-hints";

const TABS = ["open", "resolved", "intended", "all"] as const;
type Tab = (typeof TABS)[number];
const TAB_NAMES: Record<Tab, string> = { open: "Open", resolved: "Resolved", intended: "Intended", all: "All" };

function inTab(rows: readonly CauseSummary[], tab: Tab): CauseSummary[] {
  return rows.filter((row) => tab === "all" || (tab === "open" ? needsAttention(row) : row.status === tab));
}

function matches(row: CauseSummary, search: string): boolean {
  const texts = [
    CAUSE_DESCRIPTIONS[row.cause].title,
    row.cause,
    row.service,
    row.path,
    row.since_release ?? row.first_release,
  ];
  return texts.some((text) => text?.toLowerCase().includes(search.trim().toLowerCase()));
}

function Causes({ rows, truncated }: CauseList): ReactNode {
  const [{ status, search }, setState] = useQueryStates({
    status: parseAsStringLiteral(TABS).withDefault("open"),
    search: parseAsString.withDefault(""),
  });
  const found = rows.filter((row) => matches(row, search));
  const shown = inTab(found, status);
  const options = TABS.map((tab) => ({ value: tab, label: `${TAB_NAMES[tab]} ${inTab(found, tab).length}` }));
  return (
    <Card flush>
      <div className="flex flex-wrap items-center justify-between gap-2 px-4 py-3">
        <Segmented label="Status" value={status} options={options} onChange={(tab) => setState({ status: tab })} />
        <Input
          type="search"
          aria-label="Search causes"
          placeholder="Search"
          className="w-full sm:w-56"
          value={search}
          onChange={(event) => setState({ search: event.target.value }, { history: "replace" })}
        />
      </div>
      {shown.length > 0 ? (
        <CauseRows rows={shown} />
      ) : (
        <Empty title={found.length > 0 ? `No ${status} causes in this range` : "Nothing matches this search"} />
      )}
      <CsvFooter label="Causes" records={shown.map(causeRecord)} />
      {truncated && (
        <p className="border-t px-4 py-2 text-muted text-xs">
          These are the first {formatCount(CAUSE_LIMITS.rows)} causes. Add a filter to see others.
        </p>
      )}
    </Card>
  );
}

export function CausesView(): ReactNode {
  const causes = useScopedApi("/api/v1/causes", { limit: CAUSE_LIMITS.rows });
  const evidence = useScopedApi("/api/v1/causes/evidence");
  return (
    <QueryView query={causes} height={360}>
      {(data) => (
        <>
          {data.rows.length > 0 ? <Causes {...data} /> : <NoCauses />}
          <QueryView query={evidence} height={20}>
            {(found) => (
              <>
                <RemovalHints {...found} />
                <Hints {...found} />
                <EvidenceNote {...found} />
              </>
            )}
          </QueryView>
        </>
      )}
    </QueryView>
  );
}
