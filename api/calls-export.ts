import { stringify } from "csv-stringify/sync";
import { listCalls } from "@/db/calls/list-calls";
import type { Executor } from "@/db/client";
import { type CallRecord, type CallsQuery, type ExportFormat, knownCount } from "@/domain/calls/record";
import { CALL_COUNTERS } from "@/domain/metrics/counters";
import { DIMENSIONS } from "@/domain/metrics/dimensions";
import { QUERY_LIMITS } from "@/domain/metrics/query";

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

interface Format {
  contentType: string;
  write: (calls: CallRecord[], isFirstPage: boolean) => string;
}

const FORMATS: Record<ExportFormat, Format> = {
  csv: {
    contentType: "text/csv; charset=utf-8",
    write: (calls, isFirstPage) =>
      stringify(
        calls.map((call) => COLUMNS.map((column) => (isCounter(column) ? knownCount(call, column) : call[column]))),
        {
          columns: COLUMNS,
          header: isFirstPage,
          bom: isFirstPage,
          escape_formulas: true,
        },
      ),
  },
  jsonl: {
    contentType: "application/x-ndjson",
    write: (calls) => calls.map((call) => `${JSON.stringify(call)}\n`).join(""),
  },
};

/** Streams a page at a time, holding no connection while the client reads. */
export async function exportCalls(db: Executor, query: CallsQuery, format: ExportFormat): Promise<Response> {
  const { contentType, write } = FORMATS[format];
  // Read before the answer begins, so that a database that is down still gives an error status.
  let page = await listCalls(db, { ...query, limit: QUERY_LIMITS.calls });
  const text = new ReadableStream<string>({
    start: (stream) => stream.enqueue(write(page.rows, true)),
    async pull(stream) {
      if (page.next_cursor === null) return stream.close();
      page = await listCalls(db, { ...query, after: page.rows.at(-1), limit: QUERY_LIMITS.calls });
      stream.enqueue(write(page.rows, false));
    },
  });
  return new Response(text.pipeThrough(new TextEncoderStream()), {
    headers: { "content-type": contentType, "content-disposition": `attachment; filename="calls.${format}"` },
  });
}
