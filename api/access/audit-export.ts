import { stringify } from "csv-stringify/sync";
import { listEntries } from "@/db/audit/log";
import type { Executor } from "@/db/client";
import { AUDIT_PAGE, type AuditEntry, type AuditQuery } from "@/domain/access/audit";
import { differences } from "@/domain/access/differences";
import { toIso } from "@/domain/time";

const COLUMNS: (keyof AuditEntry)[] = ["time", "actor", "action", "target", "outcome", "details", "route"];

/** What an export's audit entry says of its range and filters. */
export function exportDetails({ from, to, ...filters }: { from?: number; to?: number }): string[] {
  return differences(undefined, { from: from && toIso(from), to: to && toIso(to), ...filters });
}

/** Streams a page at a time, holding no connection while the client reads. */
export function exportEntries(db: Executor, filters: AuditQuery): Response {
  let cursor: string | undefined;
  const text = new ReadableStream<string>({
    async pull(stream) {
      const { rows, next_cursor } = await listEntries(db, { ...filters, cursor, limit: AUDIT_PAGE.rows });
      stream.enqueue(stringify(rows, { columns: COLUMNS, header: !cursor, bom: !cursor, escape_formulas: true }));
      if (next_cursor === null) stream.close();
      else cursor = next_cursor;
    },
  });
  return new Response(text.pipeThrough(new TextEncoderStream()), {
    headers: { "content-type": "text/csv; charset=utf-8", "content-disposition": 'attachment; filename="audit.csv"' },
  });
}
