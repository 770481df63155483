import { sql } from "drizzle-orm";
import { covers, type Limit, NO_LABEL } from "@/domain/access/limit";
import { grouped } from "@/domain/grouped";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { textList, timeList } from "../sql/lists";
import { epochMs } from "../sql/time";
import type { NewCall } from "./new-call";

/** A stored call that has an id, or the claim on it in `estimated_ids`. */
export interface Holder {
  id: string;
  /** Null where it is none of the times asked about. */
  time: number | null;
  isClaim: boolean;
  isInside: boolean;
}

/** The holders of each of these ids. Some mocks give every call one id, so only these times are told apart. */
export async function readHolders(
  db: Executor,
  ids: string[],
  times: number[],
  limit: Limit,
): Promise<Map<string, Holder[]>> {
  const found = await rows<Omit<Holder, "isInside"> & { service: string | null; account: string }>(
    db,
    sql`select id, case when time = any(${timeList(times)}) then ${epochMs("time")} end as time,
        false as "isClaim", service, account from labelled_calls where id = any(${textList(ids)})
      union select id, null, true, service, account from estimated_ids where id = any(${textList(ids)})`,
  );
  return grouped(
    found.map((holder) => ({ ...holder, isInside: covers(limit, holder) })),
    ({ id }) => id,
  );
}

/** Claims those of the ids that have no claim yet, for nobody: such a claim lies outside every limit. */
export async function closeIds(db: Executor, calls: Pick<NewCall, "id" | "time">[]): Promise<void> {
  if (calls.length === 0) return;
  const claims = calls.map(({ id, time }) => ({ id, time: toIso(time), account: NO_LABEL, time_known: true }));
  await db.execute(sql`insert into estimated_ids
    select * from json_populate_recordset(null::estimated_ids, ${JSON.stringify(claims)}::json) order by id
    on conflict do nothing`);
}
