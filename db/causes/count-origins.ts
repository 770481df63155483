import type { Evidence } from "@/domain/causes/report";
import type { QueryScope } from "@/domain/metrics/query";
import type { Executor } from "../client";
import { countBegun } from "../conversations/totals";

type Origins = Pick<Evidence, "replayed_blocks" | "unknown_origin_blocks">;

/** How many replayed blocks had no known origin, in the conversations that began in scope. */
export async function countOrigins(db: Executor, scope: QueryScope): Promise<Origins> {
  const counted = await countBegun(db, scope);
  const sum = (name: keyof Origins): number => counted.reduce((total, row) => total + row[name], 0);
  return { replayed_blocks: sum("replayed_blocks"), unknown_origin_blocks: sum("unknown_origin_blocks") };
}
