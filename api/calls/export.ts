import { listCalls } from "@/db/calls/list-calls";
import type { Executor } from "@/db/client";
import { type CallRecord, type CallsQuery, type ExportFormat, knownCount } from "@/domain/calls/record";
import { CALL_COUNTERS } from "@/domain/metrics/counters";
import { DIMENSIONS } from "@/domain/metrics/dimensions";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { streamExport } from "../core/export";

type CallCounter = (typeof CALL_COUNTERS)[number];
type Column = keyof CallRecord | CallCounter;

const FIELDS: readonly Column[] = [
  "time",
  "id",
  "request_id",
  ...DIMENSIONS,
  "conversation",
  "status",
  "error_kind",
  "stop_reason",
  "cut_off",
  "time_estimated",
  "thinking_type",
  "thinking_display",
  "content",
  "input_transformations",
  "input_tokens",
  "output_tokens",
  "thinking_tokens",
  "cache_read_input_tokens",
  "cache_creation_input_tokens",
  "duration_ms",
];

/** New columns go last, so that the earlier ones keep their positions. */
const LAST_COLUMNS: readonly Column[] = [
  "trigger",
  "user",
  "trace_id",
  "cache_creation_5m_input_tokens",
  "cache_creation_1h_input_tokens",
  "thinking_other_error_calls",
  "count_tokens_error_calls",
  "rescue",
  "not_rescued",
  "rescue_known_calls",
  "rescued_calls",
  "rescue_lost_blocks",
];

const COLUMNS = [...FIELDS, ...CALL_COUNTERS.filter((name) => !LAST_COLUMNS.includes(name)), ...LAST_COLUMNS];

const isCounter = (column: Column): column is CallCounter => CALL_COUNTERS.some((name) => name === column);

async function* pagesOf(db: Executor, query: CallsQuery): AsyncGenerator<CallRecord[], void> {
  for (let after: CallRecord | undefined; ; ) {
    const { rows, next_cursor } = await listCalls(db, { ...query, after, limit: QUERY_LIMITS.calls });
    yield rows;
    if (next_cursor === null) return;
    after = rows.at(-1);
  }
}

export function exportCalls(db: Executor, query: CallsQuery, format: ExportFormat): Promise<Response> {
  return streamExport({
    name: "calls",
    format,
    columns: COLUMNS,
    cells: (call) => COLUMNS.map((column) => (isCounter(column) ? knownCount(call, column) : call[column])),
    pages: pagesOf(db, query),
  });
}
