import { bigint, customType, timestamp } from "drizzle-orm/pg-core";

export const instant = (name: string) => timestamp(name, { withTimezone: true, precision: 3 });

export const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** The first 64 bits of a digest of the row's own values, so ingest knows it without a look-up. */
export const contentId = (name: string) => bigint(name, { mode: "bigint" });

export function columnsNamed<Name extends string, Column>(
  names: readonly Name[],
  column: (name: string) => Column,
): Record<Name, Column> {
  return Object.fromEntries(names.map((name) => [name, column(name)])) as Record<Name, Column>;
}
