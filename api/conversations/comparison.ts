import type { Executor } from "@/db/client";
import { findComparedCalls } from "@/db/conversations/find-calls";
import { compareCalls } from "@/db/diagnosis/histories";
import type { Limit } from "@/domain/access/limit";
import { foldDiff } from "@/domain/causes/outline-diff";
import type { Comparison } from "@/domain/conversations/conversation";
import type { CallQuery } from "@/domain/conversations/query";

/** Undefined for a call without a finding. */
export async function compareWithOrigin(
  db: Executor,
  query: CallQuery,
  within?: Limit,
): Promise<Comparison | undefined> {
  const found = await findComparedCalls(db, query, within);
  if (!found) return undefined;
  const { last_good, first_bad, goes_back, path } = found;
  const pairs =
    last_good &&
    (await compareCalls(
      db,
      { id: last_good.id, time: Date.parse(last_good.time) },
      { id: first_bad.id, time: Date.parse(first_bad.time) },
    ));
  return { last_good, first_bad, goes_back, diff: pairs ? foldDiff(pairs, path) : null };
}
