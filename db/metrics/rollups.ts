import { DIMENSIONS, type Dimension } from "@/domain/metrics/dimensions";

export interface Rollup {
  table: string;
  grain: "hour" | "day";
  /** Its key columns beside `time`. */
  keys: readonly ("source_id" | Dimension)[];
}

/** Smallest first, since a query takes the first that has the labels it needs. */
export const ROLLUPS: readonly Rollup[] = [
  { table: "hourly_sources", grain: "hour", keys: ["source_id"] },
  { table: "daily_sources", grain: "day", keys: ["source_id"] },
  { table: "daily_accounts", grain: "day", keys: ["account", "environment", "model"] },
  { table: "daily_account_sources", grain: "day", keys: ["source_id", "account"] },
];

const SOURCE_DIMENSIONS = DIMENSIONS.filter((dimension) => dimension !== "account");

export function hasLabel({ keys }: Rollup, label: string): boolean {
  const labels: readonly string[] = keys.includes("source_id") ? [...keys, ...SOURCE_DIMENSIONS] : keys;
  return labels.includes(label);
}
