import { sql } from "drizzle-orm";
import { covers, type Limit, narrow } from "@/domain/access/limit";
import type { CallKey } from "@/domain/causes/report";
import type { CallMark } from "@/domain/conversations/call";
import type { ComparedCall, Comparison } from "@/domain/conversations/conversation";
import type { CallQuery } from "@/domain/conversations/query";
import { hasLabelsOfSource, readSettings, readSources } from "../calls/sources";
import { goesBack } from "../causes/recurring";
import { type Executor, rows } from "../client";
import { SOURCE_LABELS } from "../schema/calls";
import { epochMs, isoTime } from "../sql/time";

/** Without a time, the latest call with this id. */
export async function findCall(db: Executor, { call, time }: CallQuery, within?: Limit): Promise<CallMark | undefined> {
  const found = await rows<CallMark>(
    db,
    sql`select id, ${epochMs("time")} as time from calls
      where ${await hasLabelsOfSource(db, narrow({}, within))} and id = ${call} ${time ? sql`and time = ${time}` : sql``} order by 2 desc`,
  );
  return found[0];
}

type ComparedCalls = Omit<Comparison, "diff"> & { path: string | null };

interface ComparedFinding extends CallKey, Pick<ComparedCalls, "path" | "goes_back"> {
  origin: Omit<ComparedCall, "route" | "organization_id"> | null;
}

async function readCompared(db: Executor, { id, time }: CallKey, within?: Limit): Promise<ComparedCall | undefined> {
  const [found] = await rows<{ source: string; settings: string; account: string }>(
    db,
    sql`select source_id as source, settings_id as settings, account from calls where id = ${id} and time = ${time}`,
  );
  const source = found && (await readSources(db, [found.source])).get(found.source);
  if (!source || !covers(within, { service: source.service, account: found.account })) return undefined;
  const { organization_id = null } = (await readSettings(db, [found.settings])).get(found.settings) ?? {};
  const { release, service, route } = source;
  return { id, time, release, service, route, organization_id };
}

/** A finding's call, and the call that its cause was found against. Undefined for a call without a finding. */
export async function findComparedCalls(
  db: Executor,
  { call, time }: CallQuery,
  within?: Limit,
): Promise<ComparedCalls | undefined> {
  const latest = sql`select * from findings
    where ${await hasLabelsOfSource(db, narrow({}, within))} and call_id = ${call} ${time ? sql`and time = ${time}` : sql``}
    order by time desc limit 1`;
  const [found] = await rows<ComparedFinding & Pick<ComparedCall, "release" | "service" | "route">>(
    db,
    sql`with latest as materialized (${latest})
      select call_id as id, ${isoTime("time")} as time, release, service, route, path, ${goesBack("found")} as goes_back,
        case when origin_call_id is not null then json_build_object('id', origin_call_id, 'time', ${isoTime("origin_time")},
          'release', origin_release, 'service', origin_service) end as origin
      from (select latest.*, ${SOURCE_LABELS} from latest join sources on sources.id = source_id) as found`,
  );
  if (!found) return undefined;
  // A finding outlives its calls.
  const { path, goes_back, origin, ...own } = found;
  const remembered = origin && covers(within, origin) ? { ...origin, route: null, organization_id: null } : null;
  const last_good = origin && ((await readCompared(db, origin, within)) ?? remembered);
  return {
    path,
    goes_back: goes_back && (!within || last_good !== null),
    first_bad: (await readCompared(db, own)) ?? { ...own, organization_id: null },
    last_good,
  };
}
