/** What each release of a service has served, as evidence for naming the one that brought a fault. */
import { sql } from "drizzle-orm";
import type { CauseKey } from "@/domain/causes/status";
import { isSameCause } from "@/domain/conversations/call";
import type { Counted } from "@/domain/conversations/profile";
import type { ReleasePart } from "@/domain/conversations/release-part";
import { grouped } from "@/domain/grouped";
import type { Evidence, Stint } from "@/domain/releases/name-release";
import { END_OF_TIME, type TimeRange } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { countBegun } from "../conversations/totals";
import { epochMs } from "../sql/time";

type Service = Pick<CauseKey, "environment" | "service">;
type Shipped = Service & Pick<Stint, "release" | "shipped" | "servedUntil">;
export type CountedPart = { part: ReleasePart; conversations: number };

export const nameOfService = ({ environment, service }: Service): string => JSON.stringify([environment, service]);

/** Every release of these services, oldest first. A recent one's end is given to the hour, which rules out most rollbacks. */
export function readShipped(db: Executor, services: readonly Service[]): Promise<Shipped[]> {
  const given = services.map(({ environment, service }) => ({ environment, service }));
  return analyticRows(
    db,
    sql`select environment, service, release, ${epochMs("min(first_seen)")} as shipped,
        coalesce(${epochMs("max(coalesce(last_hour + interval '1 hour', last_day + interval '1 day'))")}, 0) as "servedUntil"
      from sources
      left join (select source_id as id, max(time) as last_day from daily_sources group by 1) as days using (id)
      left join (
        select source_id as id, max(time) as last_hour from hourly_sources where time > now() - interval '90 days' group by 1
      ) as hours using (id)
      where (environment, service) in (
        select * from json_to_recordset(${JSON.stringify(given)}::json) as (environment text, service text))
      group by 1, 2, 3 order by 4, 3`,
  );
}

/** What each release did in these conversations, by its service. */
export function partsByService(counted: readonly Counted[]): Map<string, CountedPart[]> {
  const parts = counted.flatMap(({ profile, conversations }) =>
    profile.releases.map((part) => ({ part, conversations })),
  );
  return grouped(parts, ({ part }) => nameOfService(part));
}

export function sumByRelease(
  parts: readonly CountedPart[] = [],
  holds: (part: ReleasePart) => unknown,
): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { part, conversations } of parts) {
    if (holds(part)) sums.set(part.release, (sums.get(part.release) ?? 0) + conversations);
  }
  return sums;
}

export interface Served {
  /** `faults` has the times of each release's recurring findings, which outlive their conversations. */
  evidenceOf(key: CauseKey, faults: readonly (TimeRange & { release: string })[]): Evidence;
}

/** Reads once what all the causes of some services need. */
export async function readServed(db: Executor, services: readonly Service[]): Promise<Served> {
  const begun = new Map<string, Promise<Map<string, CountedPart[]>>>();
  function partsIn(range: TimeRange, service: string[]): Promise<Map<string, CountedPart[]>> {
    const key = JSON.stringify([range.from, range.to, service]);
    if (!begun.has(key)) begun.set(key, countBegun(db, { ...range, filters: { service } }).then(partsByService));
    return begun.get(key) as Promise<Map<string, CountedPart[]>>;
  }
  const shipped = grouped(await readShipped(db, services), nameOfService);
  const ever = await partsIn({ from: 0, to: END_OF_TIME }, [...new Set(services.map(({ service }) => service))]);
  const diagnosed = new Map([...ever].map(([name, parts]) => [name, sumByRelease(parts, (part) => part.diagnosed)]));
  const caused = new Map([...ever].map(([name, parts]) => [name, parts.filter(({ part }) => part.causes.length > 0)]));
  return {
    evidenceOf(key, faults) {
      const name = nameOfService(key);
      const parts = caused.get(name) ?? [];
      const faulty = parts.filter(({ part }) => part.causes.some((cause) => isSameCause(cause, key)));
      const hit = sumByRelease(faulty, () => true);
      const hitUndiagnosed = sumByRelease(faulty, (part) => !part.diagnosed);
      const stints = (shipped.get(name) ?? []).map((stint) => ({
        ...stint,
        conversations: (diagnosed.get(name)?.get(stint.release) ?? 0) + (hitUndiagnosed.get(stint.release) ?? 0),
        affected: hit.get(stint.release) ?? 0,
        faults: faults.find(({ release }) => release === stint.release),
      }));
      return {
        stints,
        begunIn: async (range) =>
          sumByRelease((await partsIn(range, [key.service])).get(name), (part) => part.diagnosed),
      };
    },
  };
}
