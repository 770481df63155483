/** Rows of `calls` in Postgres's own notation for a record, which it reads several times faster than JSON. */

import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { Executor } from "../client";
import { calls } from "../schema/calls";

const { id: ID, ...OTHERS } = getTableColumns(calls);
/**
 * The id first, where it is easy to replace. The rest by name, since the table's own order is that of its migrations,
 * and the schema's can change without one.
 */
const COLUMNS = [ID, ...Object.values(OTHERS).sort((a, b) => (a.name < b.name ? -1 : 1))];
const PLACES = new Map(COLUMNS.map(({ name }, place) => [name, place]));

export const RECORD_COLUMNS = sql.raw(COLUMNS.map(({ name }) => name).join());

/** Gives the type `new_call` the columns of today's `calls`. */
export async function rebuildRecordType(tx: Executor): Promise<void> {
  await tx.execute(sql`drop type if exists new_call`);
  await tx.execute(sql.raw(`create type new_call as (${COLUMNS.map((each) => `${each.name} ${each.getSQLType()}`)})`));
}

/** No record holds it, because each line feed in one follows a backslash. */
const SEPARATOR = "\n\n";
const SPECIAL = /["\\\n]/g;

function fieldOf(value: unknown): string | number | boolean {
  if (typeof value === "number" || typeof value === "boolean") return value;
  // JSON text has only quotes and backslashes to escape, and JSON escapes those as a record does.
  if (typeof value !== "string") return JSON.stringify(JSON.stringify(value));
  return `"${value.search(SPECIAL) < 0 ? value : value.replace(SPECIAL, "\\$&")}"`;
}

/** `row` is keyed by column. A column that it leaves out is null. */
export function recordText(row: object): string {
  const fields = new Array<ReturnType<typeof fieldOf>>(COLUMNS.length);
  for (const name in row) {
    const value = row[name as keyof object];
    if (value != null) fields[PLACES.get(name) as number] = fieldOf(value);
  }
  return `(${fields.join()})`;
}

export const withRecordId = (record: string, old: string, id: string): string =>
  `(${fieldOf(id)}${record.slice(`(${fieldOf(old)}`.length)}`;

/** A table of these records, in their order. */
export const recordsAsTable = (records: string[]): SQL =>
  sql`unnest(string_to_array(${records.join(SEPARATOR)}, ${sql.raw(`'${SEPARATOR}'`)})::new_call[])`;
