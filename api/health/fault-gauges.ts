import type { Gauge, Registry } from "prom-client";
import { findSeen } from "@/alerts/incidents/read";
import type { Executor } from "@/db/client";
import { countUnderWay } from "@/db/conversations/totals";
import { findingsByCause } from "@/db/health/gauge-counts";
import type { Limit } from "@/domain/access/limit";
import type { Profile } from "@/domain/conversations/profile";
import { grouped } from "@/domain/grouped";
import { gauge, lastWindow, WINDOWS_MS } from "./gauges";

/** Of one gauge in one window, so that a sender who invents services cannot flood Prometheus. */
const MOST_SERIES = 1_000;

type Sample = [labels: Record<string, string>, value: number];

/** Adds up the samples that have the same labels, and keeps the largest sums. */
function setSums(series: Gauge, samples: readonly Sample[]): void {
  const sums = [...grouped(samples, ([labels]) => JSON.stringify(labels))].map(
    ([labels, own]): Sample => [JSON.parse(labels), own.reduce((sum, [, value]) => sum + value, 0)],
  );
  for (const [labels, sum] of sums.sort((a, b) => b[1] - a[1]).slice(0, MOST_SERIES)) series.set(labels, sum);
}

/** Each service with a turn in the conversation, and whether it is stuck on that service's own call. */
function stuckServices({
  sources,
  views,
  shares,
}: Profile): { environment: string; service: string; isStuck: boolean }[] {
  const places = new Map(sources.map((source) => [JSON.stringify([source.environment, source.service]), source]));
  return [...places.values()].map(({ environment, service }) => {
    const own = shares?.find((share) => share.service === service)?.views ?? views;
    return { environment, service, isStuck: views.includes("stuck") && own.includes("stuck") };
  });
}

async function incidentSamples(db: Executor, now: number, within?: Limit): Promise<Sample[]> {
  const open = await findSeen(db, { state: "open", limit: Number.MAX_SAFE_INTEGER, within }, now);
  return open.map(({ row: { environment, service, severity } }) => [
    { environment, service: service ?? "", severity },
    1,
  ]);
}

/** What a team alerts on in its own Prometheus, for each service and environment. */
export async function addFaultGauges(registry: Registry, db: Executor, now: number, within?: Limit): Promise<void> {
  const place = ["environment", "service"];
  const stuck = gauge(
    registry,
    "stuck_conversations",
    "Conversations under way in the window that are still stuck on a 400.",
    ["window", ...place],
  );
  const findings = gauge(registry, "findings", "Findings of the diagnosis, by cause.", ["window", ...place, "cause"]);
  const incidents = gauge(registry, "open_incidents", "Incidents that are open now.", [...place, "severity"]);
  for (const [window, length] of Object.entries(WINDOWS_MS)) {
    const scope = lastWindow(length, now, within);
    setSums(
      stuck,
      (await countUnderWay(db, scope)).flatMap(({ profile, conversations }) =>
        stuckServices(profile).map(
          ({ isStuck, ...labels }): Sample => [{ window, ...labels }, isStuck ? conversations : 0],
        ),
      ),
    );
    const causes = await findingsByCause(db, scope);
    setSums(
      findings,
      causes.map(({ findings: count, ...labels }) => [{ window, ...labels }, count]),
    );
  }
  setSums(incidents, await incidentSamples(db, now, within));
}
