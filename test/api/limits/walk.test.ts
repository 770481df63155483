import { randomUUID } from "node:crypto";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { listAlerts } from "@/alerts/list-alerts";
import { changeRule } from "@/alerts/rules/manage";
import * as results from "@/api/alerts/results";
import type { Caller } from "@/api/core/caller";
import { operation } from "@/api/core/operation";
import { asApiError, type Runnable, runOperation } from "@/api/core/run";
import { TOOLS } from "@/api/mcp/tools";
import { OPERATIONS } from "@/api/table";
import { covers, type Limit } from "@/domain/access/limit";
import { CHANNEL_TYPES } from "@/domain/alerts/options";
import { type Call, callsAbout, type Subject } from "./calls";
import { startWorld } from "./world";

const FOREIGN = "zzforeign";
const LIMITS: Record<string, Limit> = {
  services: { services: ["support"] },
  accounts: { accounts: ["acme"] },
  both: { services: ["support"], accounts: ["acme"] },
};
const OTHERS = [
  { service: `${FOREIGN}-service`, account: `${FOREIGN}-account`, mark: `${FOREIGN}a` },
  { service: `${FOREIGN}-service`, account: "acme", mark: `${FOREIGN}b` },
  { service: "support", account: `${FOREIGN}-account`, mark: `${FOREIGN}c` },
];

const now = Date.now();
// Every answer then covers the same minutes.
vi.useFakeTimers({ toFake: ["Date"], now });

const served = Object.values(OPERATIONS).filter(({ scope, underLimit }) => scope !== "open" && underLimit);
const isRead = (route: string) => route.startsWith("GET ") || /(mcp|downloads)$/.test(route);
const names = (call: Call, values: string[]) => values.some((value) => JSON.stringify(call).includes(value));

/** Each evaluation makes new ids and digests of them, so within one answer each is replaced by its number. */
function withPlainIds(answers: object) {
  const plain = (answer: unknown) => {
    const ids: string[] = [];
    const numbered = (id: string) => `id-${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`;
    return JSON.parse(JSON.stringify(answer).replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{64}/g, numbered));
  };
  return Object.fromEntries(Object.entries(answers).map(([name, answer]) => [name, plain(answer)]));
}

it("knows how to call every operation that serves a limited caller, and every MCP tool", () => {
  const calls = callsAbout({} as Subject, now);
  expect(Object.keys(calls).sort()).toEqual(served.map(({ route }) => route).sort());
  expect(calls["POST /api/v1/mcp"].map(({ body }: any) => body.params.name).sort()).toEqual(Object.keys(TOOLS).sort());
});

describe.each(Object.entries(LIMITS))("a responder limited to %s", async (_, limit) => {
  const world = await startWorld();
  const person = { kind: "person", id: "p", name: "P", email: "p@example.com", role: "responder" } as const;

  async function ask(
    declared: string | Runnable,
    { body, ...input }: Call = {},
    caller: Caller = { ...person, ...limit },
  ) {
    const headers = new Headers({ accept: "application/json, text/event-stream", "content-type": "application/json" });
    const context = { db: world.db, caller, origin: "http://localhost", headers };
    try {
      const runnable = typeof declared === "string" ? (OPERATIONS[declared] as Runnable) : declared;
      const result = await runOperation(runnable, context, { ...input, readBody: () => body });
      return { status: 200, body: (result instanceof Response ? await result.text() : result) as any };
    } catch (error) {
      const { status, message } = asApiError(error);
      return { status, body: message };
    }
  }

  async function walk(subject: Subject, wanted: (route: string, call: Call) => boolean, caller?: Caller) {
    const answers: Record<string, Awaited<ReturnType<typeof ask>>> = {};
    for (const [route, calls] of Object.entries(callsAbout(subject, now))) {
      for (const [index, call] of calls.entries()) {
        if (wanted(route, call)) answers[`${route} ${index}`] = await ask(route, call, caller);
      }
    }
    return answers;
  }

  const marked = (answers: object) =>
    Object.entries(answers).filter(([, answer]) => JSON.stringify(answer).includes(FOREIGN));
  let own: Subject;
  let alone: Awaited<ReturnType<typeof walk>>;
  let crowded: typeof alone;
  const heard: Record<string, unknown[]>[] = [];
  const foreign: Subject[] = [];

  beforeAll(async () => {
    for (const group_by of [[], ["service"], ["account"], ["service", "account"]])
      await world.rule({ name: `By ${group_by}`, group_by });
    const filters = { service: ["support", `${FOREIGN}-service`], account: ["acme", `${FOREIGN}-account`] };
    const both = await world.rule({
      name: "Both teams",
      filters:
        limit.services && limit.accounts
          ? filters
          : limit.services
            ? { service: filters.service }
            : { account: filters.account },
      group_by: ["service", "account"],
    });
    const everyone = await world.channel(FOREIGN, "slack");
    await world.rule({ name: "For the platform", group_by: ["service", "account"], channels: [everyone.id] });
    const alert = async () => {
      await changeRule(world.db, both.id, { channels: [own, ...foreign].flatMap(({ channels }) => channels) });
      heard.push(await world.alert(now));
      return walk(own, isRead);
    };
    own = await world.addTeam({ service: "support", account: "acme", mark: "own" }, limit, CHANNEL_TYPES);
    alone = await alert();
    for (const [index, team] of OTHERS.entries()) {
      if (covers(limit, team)) continue;
      const theirs = { services: [team.service], accounts: [team.account] };
      foreign.push(await world.addTeam(team, theirs, ["slack"], index === 0 ? `${FOREIGN}-environment` : undefined));
    }
    crowded = await alert();
  }, 240_000);

  it("is refused by every other operation, and by a new one", async () => {
    const added = operation({ route: "GET /api/v1/new", scope: "read", summary: "New", handle: async () => {} });
    const others = Object.values(OPERATIONS).filter(({ scope, underLimit }) => scope !== "open" && !underLimit);
    for (const declared of [...others, added] as Runnable[]) {
      expect([declared.route, (await ask(declared)).status]).toEqual([declared.route, 403]);
    }
  });

  it("gets only their own alerts from a new operation whose handler knows of no limit", async () => {
    const result = z.object({ latest: z.object({ found: z.array(results.alert) }).nullable() });
    const declared = { route: "GET /api/v1/new", scope: "read", underLimit: "result", summary: "New" } as const;
    const added = operation({
      ...declared,
      result,
      handle: async ({ db }) => ({ latest: { found: await listAlerts(db) } }),
    });
    expect((await ask(added as Runnable)).body.latest.found).toEqual(crowded["GET /api/v1/alerts 0"].body.alerts);
    expect(marked([await ask(added as Runnable, {}, person)])).toHaveLength(1);
  });

  it("gets the same answers as before anyone else was there", () => {
    expect(withPlainIds(crowded)).toEqual(withPlainIds(alone));
    const refused = Object.entries(alone).filter(([, { status }]) => status !== 200);
    expect(refused.map(([name]) => name)).toEqual(
      limit.accounts ? [0, 1].map((at) => `GET /api/v1/releases/compare ${at}`) : [],
    );
    expect(alone["GET /api/v1/conversations 0"].body.counts).toEqual({ all: 5, broken: 2, stuck: 1, silent: 1 });
  });

  it("is sent the same on every kind of channel as before anyone else was there", () => {
    const [before, after] = heard.map(withPlainIds);
    expect(after).toEqual(before);
    expect(Object.values(after).filter((messages) => messages.length > 0)).toHaveLength(CHANNEL_TYPES.length);
    expect(marked(after)).toEqual([]);
  });

  it("sees their own alerts and no foreign name, where someone without a limit does", async () => {
    const answers = crowded;
    expect(marked(answers)).toEqual([]);
    const { rules } = answers["GET /api/v1/alert-rules 0"].body;
    expect(rules.filter(({ warnings }) => warnings.length > 0)).toMatchObject([
      { name: "For the platform", channels: [], warnings: ["This rule reaches none of your channels."] },
    ]);
    const { timeline } = answers["GET /api/v1/incidents/{id} 0"].body;
    expect(timeline.filter(({ kind }) => kind === "action")).toMatchObject([{ action: "silenced", actor: "own" }]);
    expect(answers["GET /api/v1/incidents 0"].body.rows.map(({ id }) => id)).toContain(own.incident);
    const { alerts } = answers["GET /api/v1/alerts 0"].body;
    expect(alerts.map(({ rule }) => rule.name)).toEqual(expect.arrayContaining(["own rule", "Both teams"]));
    expect(alerts.map(({ rule }) => rule.name)).not.toContain("By ");
    const place = 'environment="production",service="support"';
    expect(answers["GET /metrics 0"].body).toContain(`bindwatch_stuck_conversations{window="24h",${place}} 1\n`);
    expect(answers["GET /metrics 0"].body).toContain(
      `bindwatch_findings{window="24h",${place},cause="system_rerendered"} 2\n`,
    );
    expect(answers["GET /metrics 0"].body).toContain(`bindwatch_open_incidents{${place},severity="page"}`);
    const isAlerting = (route: string) => isRead(route) && /alert|incident|channels|silences|mcp/.test(route);
    expect(marked(await walk(own, isAlerting, person)).length).toBeGreaterThan(5);
  }, 120_000);

  it("cannot tell what is foreign from what does not exist, nor change it", async () => {
    for (const theirs of foreign) {
      // An incident of one's own service can hold the alerts of another account too.
      const subject = theirs.service === "support" ? { ...theirs, incident: randomUUID() } : theirs;
      const swaps = Object.values(subject)
        .flat()
        .filter((value) => !["support", "acme", "production"].includes(value))
        .map((value) => [value, /^[\da-f-]{36}$/.test(value) ? randomUUID() : `none-${randomUUID().slice(0, 8)}`]);
      const nobody = JSON.parse(
        swaps.reduce((text, [real, made]) => text.replace(`"${real}"`, `"${made}"`), JSON.stringify(subject)),
      );
      // With one's own service, the write would be to one's own cause.
      const wanted = (route: string, call: Call) =>
        names(call, swaps.flat()) && (route !== "PUT /api/v1/causes/status" || subject.service !== "support");
      const invented = swaps.reduce(
        (text, [real, made]) => text.replaceAll(made, real),
        JSON.stringify(await walk(nobody, wanted)),
      );
      const answers = await walk(subject, wanted);
      expect(JSON.parse(JSON.stringify(answers))).toEqual(JSON.parse(invented));
      expect(
        Object.entries(answers).filter(([name, { status }]) => !isRead(name.replace(/ \d+$/, "")) && status === 200),
      ).toEqual([]);
    }
  }, 240_000);

  it("sees only their own calls of a conversation that was handed over", async () => {
    const labels = { service: "support", account: "acme", environment: "handed", release: "own-2" };
    const away = { ...labels, service: `${FOREIGN}-service`, account: `${FOREIGN}-account`, release: FOREIGN };
    const handedAway = await world.agents.chat(labels, { thinking: world.REJECT }).turns(2);
    handedAway.labels = { ...away, conversation: FOREIGN } as any;
    await handedAway.redate();
    const takenOver = await world.agents.chat({ ...away, conversation: `${FOREIGN}-2` }).turns(2);
    takenOver.labels = labels;
    await takenOver.redate();
    await world.settle();

    const [first, last] = [handedAway.answers[0].id, takenOver.answers[2].id];
    for (const call of [first, last]) {
      const answers = await walk(
        { ...own, environment: "handed", call },
        (route, asked) => isRead(route) && (call === first || names(asked, [call])),
      );
      expect(marked(answers)).toEqual([]);
      expect(JSON.stringify(answers)).not.toContain(takenOver.answers[0].id);
      expect(JSON.stringify(answers)).not.toContain(takenOver.answers[1].id);
    }
    const timeline = (await ask("GET /api/v1/conversations/timeline", { query: { call: first } })).body;
    expect(timeline.summary).toMatchObject({ attempts: 2, state: "intact", label: null });
    const compared = await ask("GET /api/v1/conversations/comparison", { query: { call: last } });
    expect(compared.body).toMatchObject({ last_good: null, diff: null, first_bad: { id: last } });
    const query = { from: `${now - 86_400_000}`, to: `${now}`, environment: "handed" };
    const list = async (more = {}, caller?: Caller) =>
      (await ask("GET /api/v1/conversations", { query: { ...query, ...more } }, caller)).body;
    expect((await list({}, person)).counts).toMatchObject({ all: 2, broken: 2, stuck: 1 });
    expect((await list()).counts).toMatchObject({ all: 2, broken: 1, stuck: 0 });
    expect((await list({ search: first })).rows).toEqual([timeline.summary]);
  }, 120_000);

  it("acts on what is their own, and a silence of theirs mutes nobody else", async () => {
    const statuses = Object.values(await walk(own, (route) => !isRead(route))).map(({ status }) => status);
    // A cause's status holds for every account.
    expect(statuses).toEqual(limit.accounts ? [403, 200, 200, 200, 200] : [200, 200, 200, 200, 200]);
    const { body } = await ask("POST /api/v1/silences", {
      body: { filters: { environment: ["production"] }, minutes: 5 },
    });
    expect(body.filters).toEqual({ environment: ["production"], service: limit.services, account: limit.accounts });
  });
});
