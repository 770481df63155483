import type { ReactNode } from "react";
import type { CallRecord } from "@/domain/calls/record";
import { type Entry, thinkingErrorOf, UNREPORTED_REASONS } from "@/domain/metrics/counters";
import { DESCRIPTIONS, REPORTING_REMEDY, THINKING_ERRORS, UNREPORTED } from "@/domain/metrics/descriptions";
import { type Column, Table } from "../ui/table";

type NumberedEntry = Entry & { index: number };

const COLUMNS: Column<NumberedEntry>[] = (["Path", "Type", "Reason"] as const).map((header) => {
  const id = header.toLowerCase() as keyof Entry;
  return { id, header, value: (entry) => entry[id], className: "font-mono text-[11px]" };
});

export function whyNoEntries({ counts }: CallRecord): string {
  if (counts.prefix_rejected_calls) return DESCRIPTIONS.prefix_rejected_calls.meaning;
  if (counts.reporting_calls) return "The API listed no affected block.";
  const kind = thinkingErrorOf(counts);
  if (kind) return `${THINKING_ERRORS[kind].meaning} ${THINKING_ERRORS[kind].remedy}`;
  if (counts.failed_calls) return "The attempt failed, and counts in no rate.";
  const reason = UNREPORTED_REASONS.find((known) => counts[`unreported_${known}_calls`]);
  return reason ? `${UNREPORTED[reason].meaning} ${UNREPORTED[reason].remedy}` : REPORTING_REMEDY;
}

/** A call's `input_transformations`, or why it has none. */
export function CallEntries({ call }: { call: CallRecord }): ReactNode {
  const entries = (call.input_transformations ?? []).map((entry, index) => ({ ...entry, index }));
  if (entries.length === 0) return <p className="text-muted">{whyNoEntries(call)}</p>;
  return (
    <div className="overflow-hidden rounded-lg border [&_thead]:border-t-0">
      <Table
        key={call.time + call.id}
        label="Entries"
        rows={entries}
        columns={COLUMNS}
        rowKey={({ index }) => `${index}`}
        searchable={false}
        sortable={false}
      />
    </div>
  );
}
