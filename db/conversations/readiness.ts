import { type CauseKey, needsAttention } from "@/domain/causes/status";
import { verdictsIn } from "@/domain/conversations/profile";
import {
  byRisk,
  type Readiness,
  type ReadinessVerdict,
  type ServiceReadiness,
  VERDICTS,
} from "@/domain/conversations/readiness";
import type { ServiceVerdict } from "@/domain/conversations/service-part";
import { grouped } from "@/domain/grouped";
import type { Metric } from "@/domain/metrics/definitions";
import type { MetricsResult, QueryScope } from "@/domain/metrics/query";
import { type BreakdownRow, readBreakdown } from "../breakdowns/read";
import { causeStatuses } from "../causes/cause-history";
import type { Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { readChecking } from "./checking";
import { countUnderWay } from "./totals";

type Judged = ServiceVerdict & { conversations: number };

const serviceOf = ({ environment, service }: { environment?: string; service?: string }): string =>
  JSON.stringify([environment, service]);

function sum(parts: readonly Judged[], holds: (part: Judged) => boolean): number {
  return parts.reduce((total, part) => (holds(part) ? total + part.conversations : total), 0);
}

const withVerdict = (parts: readonly Judged[], verdict: ReadinessVerdict | null): number =>
  sum(parts, (part) => part.verdict === verdict);

/** The causes of the conversations that get or would get a 400. Those that get one today lead. */
function failingCauses(parts: readonly Judged[]): CauseKey[] {
  const caused = parts.filter(({ cause }) => cause);
  const more = (a: Judged[], b: Judged[], verdict: ReadinessVerdict): number =>
    withVerdict(b, verdict) - withVerdict(a, verdict);
  return [...grouped(caused, ({ environment, cause }) => JSON.stringify({ environment, ...cause }))]
    .sort(
      ([one, a], [other, b]) => more(a, b, "rejected_today") || more(a, b, "would_fail") || one.localeCompare(other),
    )
    .map(([key]) => JSON.parse(key));
}

function countVerdicts(
  parts: readonly Judged[],
): Pick<ServiceReadiness, "conversations" | "verdicts" | "behaviors" | "one_shot_calls"> {
  const judged = parts.filter(({ verdict }) => verdict !== null);
  const behaviors = [...new Set(judged.flatMap((part) => part.behaviors))].sort().map((behavior) => ({
    behavior,
    conversations: sum(judged, (part) => part.behaviors.includes(behavior)),
  }));
  return {
    conversations: sum(judged, () => true),
    verdicts: Object.fromEntries(VERDICTS.map((verdict) => [verdict, withVerdict(parts, verdict)])) as Record<
      ReadinessVerdict,
      number
    >,
    behaviors: behaviors.sort((a, b) => b.conversations - a.conversations),
    one_shot_calls: withVerdict(parts, null),
  };
}

async function countCalls(
  db: Executor,
  scope: QueryScope,
): Promise<{ totals: MetricsResult; unlinked: BreakdownRow<"unlinked">[] }> {
  const metrics: Metric[] = ["calls", "prefix_allowed_calls", "outlined_calls"];
  const totals = await queryMetrics(db, { ...scope, groupBy: ["environment", "service"], metrics });
  // A call with an outline is in a conversation.
  const mayHaveUnlinked = totals.rows.some((row) => row.calls > row.outlined_calls);
  return { totals, unlinked: mayHaveUnlinked ? await readBreakdown(db, scope, "unlinked", serviceOf) : [] };
}

/** Every service with calls or conversations in scope. The one at most risk comes first. */
export async function getReadiness(db: Executor, scope: QueryScope): Promise<Readiness> {
  const [counted, checking, { totals, unlinked }] = await Promise.all([
    countUnderWay(db, scope),
    readChecking(db, scope),
    countCalls(db, scope),
  ]);
  const judged = counted.flatMap(({ profile, conversations }) =>
    verdictsIn(profile, scope.filters, checking).map((part) => ({ ...part, conversations })),
  );
  const parts = grouped(judged, serviceOf);
  const calls = new Map(totals.rows.filter((row) => row.calls > 0).map((row) => [serviceOf(row), row]));
  const services = [...new Set([...calls.keys(), ...(totals.truncated ? [] : parts.keys())])];
  const failing = services.map((key) => failingCauses(parts.get(key) ?? []));
  const statuses = await causeStatuses(db, failing.flat(), scope.within);

  const rows = services.map((key, index): ServiceReadiness => {
    const [environment, service] = JSON.parse(key);
    const causes = (failing[index] ?? []).map((cause) => ({ cause, status: statuses.shift() ?? "open" }));
    const marked = causes.find((each) => !needsAttention(each));
    return {
      ...{ environment, service, ...countVerdicts(parts.get(key) ?? []) },
      calls: calls.get(key)?.calls ?? 0,
      allowed_calls: calls.get(key)?.prefix_allowed_calls ?? 0,
      unlinked_calls: unlinked.find(({ group }) => group === key)?.counts.calls ?? 0,
      leading_cause: causes.find(needsAttention)?.cause ?? null,
      marked_cause: marked ? { ...marked.cause, status: marked.status } : null,
    };
  });
  return { rows: rows.sort(byRisk), truncated: totals.truncated };
}
