import type { ReactNode } from "react";
import type { Cell } from "./csv";

export type CsvField<Row> = readonly [header: string, value: (row: Row) => Cell];

export interface Column<Row> {
  id: string;
  header: string;
  /** Exported in place of `header` and `value`, where those say less than the screen does. */
  csv?: readonly CsvField<Row>[];
  /** What is sorted, searched and exported. A column without it, such as one of buttons, is only drawn. */
  value?: (row: Row) => Cell;
  cell?: (row: Row) => ReactNode;
  /** Set to the right, and sorted from the largest first. */
  numeric?: boolean;
  /** Exported and searched, but not drawn. */
  csvOnly?: boolean;
  /** Stays in view while a narrow screen scrolls the table. For the last column. */
  pinned?: boolean;
  hint?: string;
  className?: string;
}

const COLLATOR = new Intl.Collator("en", { numeric: true });

/** `sort` is a column's id, after `-` for descending. Rows without a value come last either way. */
export function sortRows<Row>(rows: readonly Row[], columns: readonly Column<Row>[], sort: string): readonly Row[] {
  const value = columns.find(({ id }) => id === sort.replace(/^-/, ""))?.value;
  if (!value) return rows;
  const direction = sort.startsWith("-") ? -1 : 1;
  return rows
    .map((row) => ({ row, key: value(row) ?? null }))
    .sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return direction * (typeof a === "number" && typeof b === "number" ? a - b : COLLATOR.compare(`${a}`, `${b}`));
    })
    .map(({ row }) => row);
}

export function searchRows<Row>(rows: readonly Row[], columns: readonly Column<Row>[], search: string): readonly Row[] {
  const wanted = search.trim().toLowerCase();
  if (!wanted) return rows;
  const texts = columns.filter((column) => !column.numeric);
  return rows.filter((row) => texts.some(({ value }) => `${value?.(row) ?? ""}`.toLowerCase().includes(wanted)));
}

export function csvRecords<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Cell[][] {
  const fields = columns.flatMap(({ header, value, csv }) => csv ?? (value ? [[header, value] as const] : []));
  return [fields.map(([header]) => header), ...rows.map((row) => fields.map(([, value]) => value(row)))];
}
