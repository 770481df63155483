import { afterAll, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { database } from "@/api/core/database";
import { openApiDocument } from "@/api/core/openapi";
import { runOperation } from "@/api/core/run";
import { AREAS, OPERATIONS } from "@/api/table";
import { disconnect } from "@/db/client";
import { METRICS } from "@/domain/metrics/definitions";
import { freshDatabase } from "../support/database";
import { entry, event, startIngest, storeEvents } from "../support/events";
import { fillAddress, NO_SUCH_ID, routes } from "../support/route-tree";
import { ADMIN_KEY } from "../support/server";

vi.mock("@/api/core/run", { spy: true });

const { db, url } = await freshDatabase();
vi.stubEnv("DATABASE_URL", url);
vi.stubEnv("BINDWATCH_ADMIN_KEY", ADMIN_KEY);
vi.stubEnv("BINDWATCH_WEBHOOK_ALLOW", "127.0.0.1");
afterAll(() => disconnect(database()));

const document: any = JSON.parse(JSON.stringify(openApiDocument(AREAS)));
// The sign-in routes serve the browser alone.
const served = (await routes()).filter(({ address }) => !/^\/(api\/auth|sign-in)\//.test(address));
type Route = (typeof served)[number];
const described = (method: string, address: string) => document.paths[address][method.toLowerCase()];
const jsonOf = (part: any) => z.fromJSONSchema(part.content["application/json"].schema);

const fullEvent = event({
  time: new Date(Date.now() - 120_000).toISOString(),
  account: "acme",
  conversation: 17,
  status: null,
  thinking: { type: "adaptive", display: "omitted" },
  input_transformations: [entry()],
  content: [
    { type: "thinking", thinking: "", signature: "s" },
    { type: "tool_use", name: "search" },
  ],
  usage: { input_tokens: 12, output_tokens: 310 },
});
await storeEvents(db, [fullEvent]);

function call({ method, address, handler: route }: Route, query = "", body = "{}"): Promise<Response> {
  const request = new Request(`http://localhost${fillAddress(address)}?${query}`, {
    method,
    headers: { authorization: `Bearer ${ADMIN_KEY}` },
    body: method === "GET" ? undefined : body,
  });
  return route(request, { params: Promise.resolve({ id: NO_SUCH_ID }) });
}

it("lists every route, and no other", () => {
  const listed = Object.entries(document.paths).flatMap(([address, methods]: any) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${address}`),
  );
  expect(listed.sort()).toEqual(served.map(({ name }) => name).sort());
  const ids = served.map(({ method, address }) => described(method, address).operationId);
  expect(new Set(ids).size).toBe(ids.length);
});

async function expectAsDescribed({ name, method, address }: Route, response: Response, statuses = [200]) {
  const text = await response.text();
  expect(statuses, text).toContain(response.status);
  const type = response.headers.get("content-type")?.split(";")[0] ?? "";
  const answer = described(method, address).responses[response.status] ?? document.components.responses.Error;
  expect(Object.keys(answer.content)).toContain(type);
  if (type !== "application/json") return;
  expect(jsonOf(answer).safeParse(JSON.parse(text)).error).toBeUndefined();
  // Parsing with the schema itself drops any field that it does not name.
  const result = OPERATIONS[name as keyof typeof OPERATIONS]?.result as z.ZodType;
  if (response.ok) expect(result.parse(JSON.parse(text))).toEqual(JSON.parse(text));
}

// These come first, so that the lists below are not empty.
it.each([
  ["keys", { name: "agent", scope: "ingest", environment: "staging" }],
  ["invitations", { email: "new@example.com", role: "viewer" }],
  ["channels", { name: "never used", type: "webhook", url: "http://127.0.0.1:1" }],
  ["alert-rules", { name: "spike", kind: "spike", metric: "prefix_mismatch_rate", group_by: ["account"] }],
  ["alert-rules", { kind: "threshold", above: 0.05 }],
  [
    "alert-rules/backtest",
    { rule: { kind: "threshold", above: 0, min_calls: 1 }, from: Date.now() - 3_600_000, to: Date.now() },
  ],
  ["silences", { filters: { account: ["acme"] }, minutes: 5 }],
  ["erasures", { account: "nobody" }],
])("describes a POST to %s and its answer", async (path, body) => {
  const route = served.find(({ name }) => name === `POST /api/v1/${path}`) as Route;
  expect(jsonOf(described("POST", route.address).requestBody).safeParse(body).error).toBeUndefined();
  await expectAsDescribed(route, await call(route, "", JSON.stringify(body)));
});

describe.each(served.filter((route) => route.handler))("$name", (route) => {
  it("validates with the very schemas that describe it", async () => {
    vi.clearAllMocks();
    await call(route);
    expect(vi.mocked(runOperation).mock.calls[0]?.[0]).toBe(OPERATIONS[route.name]);
  });

  if (route.method !== "GET" || route.address.includes("{")) return;
  it("answers as described", async () => {
    const values: any = { from: Date.now() - 3_600_000, to: Date.now() };
    const query = described(route.method, route.address)
      .parameters.filter((parameter: any) => parameter.required)
      .map(({ name, schema }: any) => `${name}=${values[name] ?? schema.enum?.[0] ?? "x"}`);
    await expectAsDescribed(route, await call(route, query.join("&")), [200, 404]);
  });
});

it("describes each form of batch that ingest takes, and its answer", async () => {
  const { requestBody, responses } = described("POST", "/api/v1/events");
  const ingest = await startIngest(db);
  for (const batch of [fullEvent, [fullEvent], { events: [fullEvent], sender: { id: "s", losses: { refused: 1 } } }]) {
    expect(jsonOf(requestBody).safeParse(batch).error).toBeUndefined();
    expect(jsonOf(responses[200]).parse((await ingest.post(batch)).body)).toEqual({
      accepted: 0,
      duplicates: 1,
      rejected: [],
    });
  }
  expect(jsonOf(requestBody).safeParse({ id: "no time", model: "m" }).success).toBe(false);
  ingest.close();
});

it("requires only the range of a metrics query, and explains every metric", () => {
  const { parameters, responses } = described("GET", "/api/v1/metrics");
  expect(parameters.filter((each: any) => each.required).map((each: any) => each.name)).toEqual(["from", "to"]);
  const row = responses[200].content["application/json"].schema.properties.rows.items.properties;
  expect(METRICS.filter((metric) => !row[metric].description)).toEqual([]);
});
