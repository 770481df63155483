import { stringify } from "csv-stringify/sync";
import type { ExportFormat } from "@/domain/calls/record";

interface Export<Row> {
  name: string;
  format: ExportFormat;
  columns: readonly string[];
  /** A row's cells, in the order of the columns. */
  cells: (row: Row) => unknown[];
  /** There must be one, though it may be empty. */
  pages: AsyncIterator<readonly Row[], void>;
}

const CONTENT_TYPES: Record<ExportFormat, string> = { csv: "text/csv; charset=utf-8", jsonl: "application/x-ndjson" };

/** Streams a page at a time, holding no connection while the client reads. */
export async function streamExport<Row>({ name, format, columns, cells, pages }: Export<Row>): Promise<Response> {
  function write(rows: readonly Row[], isFirst: boolean): string {
    if (format === "jsonl") return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
    return stringify(rows.map(cells), { columns: [...columns], header: isFirst, bom: isFirst, escape_formulas: true });
  }
  // Read before the answer begins, so that a database that is down still gives an error status.
  const first = await pages.next();
  const text = new ReadableStream<string>({
    start: (stream) => stream.enqueue(write(first.value ?? [], true)),
    async pull(stream) {
      const { value } = await pages.next();
      if (value) stream.enqueue(write(value, false));
      else stream.close();
    },
  });
  return new Response(text.pipeThrough(new TextEncoderStream()), {
    headers: {
      "content-type": CONTENT_TYPES[format],
      "content-disposition": `attachment; filename="${name}.${format}"`,
    },
  });
}
