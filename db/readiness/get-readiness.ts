import { type CauseKey, needsAttention } from "@/domain/causes/status";
import {
  byRisk,
  type Readiness,
  type ServiceReadiness,
  VERDICTS,
  type Verdict,
  verdictOf,
} from "@/domain/conversations/readiness";
import type { QueryScope } from "@/domain/metrics/query";
import { causeStatuses } from "../causes/cause-history";
import type { Executor } from "../client";
import { queryMetrics } from "../metrics/query-metrics";
import { type ServiceSample, sampleConversations } from "./sample-conversations";

const EMPTY_SAMPLE = { sampled_calls: 0, unlinked_calls: 0, one_shot_calls: 0, behaviors: [], groups: [] };

/** The causes of the conversations that get or would get a 400. Those that get one today lead. */
function failingCauses({ environment, groups }: ServiceSample): CauseKey[] {
  const causes = new Map<string, { key: CauseKey; rejected_today: number; would_fail: number }>();
  for (const { cause, path, cause_service: service, conversations, ...facts } of groups) {
    const verdict = verdictOf(facts);
    if (!cause || service === null || (verdict !== "would_fail" && verdict !== "rejected_today")) continue;
    const key = { environment, service, cause, path };
    const counts = causes.get(JSON.stringify(key)) ?? { key, rejected_today: 0, would_fail: 0 };
    counts[verdict] += conversations;
    causes.set(JSON.stringify(key), counts);
  }
  return [...causes.values()]
    .sort((a, b) => b.rejected_today - a.rejected_today || b.would_fail - a.would_fail)
    .map(({ key }) => key);
}

async function judge(db: Executor, sample: ServiceSample): Promise<Omit<ServiceReadiness, "calls" | "allowed_calls">> {
  const { groups, ...rest } = sample;
  const verdicts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as Record<Verdict, number>;
  for (const group of groups) verdicts[verdictOf(group)] += group.conversations;
  const conversations = groups.reduce((sum, group) => sum + group.conversations, 0);

  const keys = failingCauses(sample);
  const causes = (await causeStatuses(db, keys)).map((status, index) => ({ key: keys[index] as CauseKey, status }));
  const marked = causes.find((cause) => !needsAttention(cause));
  return {
    ...rest,
    conversations,
    verdicts,
    leading_cause: causes.find(needsAttention)?.key ?? null,
    marked_cause: marked ? { ...marked.key, status: marked.status } : null,
  };
}

/** Every service with calls in scope, also one that the sample missed. The one at most risk comes first. */
export async function getReadiness(db: Executor, scope: QueryScope): Promise<Readiness> {
  const samples = await sampleConversations(db, scope);
  const totals = await queryMetrics(db, {
    ...scope,
    groupBy: ["environment", "service"],
    metrics: ["calls", "prefix_allowed_calls"],
  });
  const rows: ServiceReadiness[] = [];
  for (const { environment = "", service = "", calls, prefix_allowed_calls } of totals.rows) {
    const sample = samples.find((found) => found.environment === environment && found.service === service);
    if (!sample && calls === 0) continue;
    const judged = await judge(db, sample ?? { environment, service, ...EMPTY_SAMPLE });
    rows.push({ ...judged, calls, allowed_calls: prefix_allowed_calls });
  }
  return { rows: rows.sort(byRisk), truncated: totals.truncated };
}
