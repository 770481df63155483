import { toIso } from "@/domain/time";

/** What a test asks about: things that are the caller's own, someone else's, or nobody's. */
export interface Subject {
  service: string;
  account: string;
  environment: string;
  release: string;
  label: string;
  call: string;
  incident: string;
  channels: string[];
  silence: string;
  rule: string;
}

export interface Call {
  id?: string;
  query?: object;
  body?: object;
}

/** How to call each operation that serves a limited caller. The walk fails on one that is missing here. */
export function callsAbout(subject: Subject, now: number): Record<string, Call[]> {
  const { service, account, environment, release, label, call, incident, channels = [], silence, rule } = subject;
  const range = { from: toIso(now - 3 * 86_400_000), to: toIso(now + 3_600_000) };
  const filters = [{}, { service }, { account }, { environment }, { release }, { conversation: label }];
  const scoped = (...more: object[]) =>
    [{}, ...more].flatMap((extra) => filters.map((filter) => ({ query: { ...range, ...filter, ...extra } })));
  const key = { environment, service, cause: "system_rerendered", path: "system.1" };
  const ofCause = [range, { from: "2020-01-01", to: "2020-01-02" }].map((times) => ({ query: { ...times, ...key } }));
  const searches = [{ search: label }, { search: call }];
  const tool = (name: string, given: object) => ({
    body: { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: given } },
  });
  return {
    "GET /api/v1/metrics": scoped({ group_by: "account,model,service,release,environment,route", interval: "day" }),
    "GET /api/v1/calls": scoped(...searches),
    "GET /api/v1/calls/count": scoped(...searches),
    "GET /api/v1/calls/export": scoped(),
    "GET /api/v1/causes": scoped(),
    "GET /api/v1/causes/detail": ofCause,
    "GET /api/v1/causes/advice": ofCause,
    "GET /api/v1/causes/evidence": scoped(),
    "GET /api/v1/conversations": scoped(
      { incident },
      { environment, service, release, release_count: "affected" },
      ...searches,
      { show: "stuck" },
      { show: "broken" },
      { cause: key.cause },
      { verdict: "rejected_today" },
    ),
    "GET /api/v1/conversations/export": scoped(),
    "GET /api/v1/conversations/timeline": [{ query: { call } }],
    "GET /api/v1/conversations/comparison": [{ query: { call } }],
    "GET /api/v1/readiness": scoped(),
    "GET /api/v1/swallowed-text": scoped(),
    "GET /api/v1/waste": scoped(),
    "GET /api/v1/losses": scoped(),
    "GET /api/v1/releases": scoped(),
    "GET /api/v1/releases/history": [{}, { query: { service } }],
    "GET /api/v1/releases/compare": [
      { query: { service, release } },
      { query: { service, release: "next", baseline: release } },
    ],
    "GET /api/v1/environments": [{}],
    "GET /api/v1/prices": [{}],
    "GET /api/v1/trace-link": [{}],
    "GET /api/v1/health/details": [{}],
    "GET /api/v1/health/refusals": [{}],
    "GET /metrics": [{}],
    "GET /api/v1/alerts": [{}],
    "GET /api/v1/alerts/history": [{}, { service }, { account }, { limit: "1" }].map((filter) => ({
      query: { ...range, ...filter },
    })),
    "GET /api/v1/alert-rules": [{}],
    "GET /api/v1/incidents": [{}, { query: { service } }, { query: { limit: "1" } }],
    "GET /api/v1/incidents/{id}": [{ id: incident }],
    "GET /api/v1/channels": [{}],
    "GET /api/v1/channels/{id}/deliveries": channels.map((id) => ({ id })),
    "GET /api/v1/silences": [{}],
    "POST /api/v1/audit/downloads": [{ body: { table: "calls", rows: 1, page: "/calls" } }],
    "POST /api/v1/mcp": [
      tool("list_incidents", {}),
      tool("list_causes", range),
      tool("get_cause", { ...range, ...key }),
      tool("get_conversation", { id: call }),
      tool("get_metrics", { ...range, group_by: ["service", "account"] }),
      tool("judge_release", { service, release }),
    ],
    "PUT /api/v1/causes/status": [{ body: { ...key, status: "intended" } }],
    "POST /api/v1/incidents/{id}/acknowledge": [{ id: incident }],
    "POST /api/v1/silences": [{ filters: { service: [service], account: [account] } }, { rule_id: rule }].map(
      (body) => ({ body: { ...body, minutes: 5 } }),
    ),
    "DELETE /api/v1/silences/{id}": [{ id: silence }],
  };
}
