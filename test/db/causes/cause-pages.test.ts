import { describe, expect, it } from "vitest";
import { countOrigins } from "@/db/causes/count-origins";
import { getCause } from "@/db/causes/get-cause";
import { listCauses } from "@/db/causes/list-causes";
import { listHints } from "@/db/causes/list-hints";
import { setCauseStatus } from "@/db/causes/status";
import { causeQuerySchema, causeStatusSchema } from "@/domain/causes/query";
import { toIso } from "@/domain/time";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";

const { db, traffic } = await diagnosedTraffic();

function datedPrompt(t: ReturnType<typeof traffic>) {
  const { environment } = t;
  const key = { environment, service: "support-agent", cause: "system_rerendered", path: "system.1" } as const;
  const query = { ...t.scope(), key, interval: "day" } as const;
  return {
    key,
    query,
    async read(range = {}) {
      await t.settle();
      return (await getCause(db, { ...query, ...range })) as any;
    },
    resolve: () => setCauseStatus(db, { key, status: "resolved", since: t.clock.now + 1 }),
  };
}

describe("the list of causes", () => {
  it("ranks by conversations, and agrees with the contract's route", async () => {
    const t = traffic();
    const truncated = await t.chat({ service: "coder" }).turns(4);
    for (let cut = 0; cut < 4; cut++) {
      truncated.request.messages.splice(0, 2);
      await truncated.say();
    }
    await (await t.brokenChat({ conversation: "c-1" })).turns(3);
    const firstSeen = toIso(t.clock.now - 3000);
    await t.brokenChat({ conversation: "c-1", account: "globex", release: "1.1" }, { thinking: { type: "adaptive" } });
    await t.chat().turns(3);
    await t.settle();

    const { rows, truncated: cutShort } = await listCauses(db, t.scope());
    expect(cutShort).toBeUndefined();
    expect(rows).toMatchObject([
      {
        service: "support-agent",
        cause: "system_rerendered",
        path: "system.1",
        findings: 2,
        conversations: 2,
        accounts: 2,
        blocks: 4,
        one_time: 0,
        outcomes: { dropped: 1, allowed: 1, rejected: 0, accepted: 0, not_reported: 0 },
        first_seen: firstSeen,
        first_release: "1.0",
        status: "open",
      },
      { service: "coder", cause: "rolling_truncation", path: null, findings: 4, conversations: 1 },
    ]);
    expect(rows.map(({ trend }) => trend[0])).toEqual([2, 4]);
    expect(await listCauses(db, { ...t.scope(), limit: 1 })).toEqual({ rows: rows.slice(0, 1), truncated: true });

    const filtered = await listCauses(db, t.scope({ account: ["globex"] }));
    expect(filtered.rows).toMatchObject([{ findings: 1, first_seen: firstSeen, first_release: "1.0" }]);
  });

  it("lists thinking that was left out, which the API never reports", async () => {
    const t = traffic();
    await (await t.chat().turns(3)).stripThinking().say();
    await t.settle();
    expect((await listCauses(db, t.scope())).rows).toMatchObject([
      { cause: "thinking_stripped", findings: 1, blocks: 3, conversations: 1 },
    ]);
  });
});

describe("one cause", () => {
  it("says who is hit, and leads with a recurring example", async () => {
    const t = traffic();
    const recurring = await t.brokenChat({ account: "__proto__" });
    const deployed = await t.chat().turns(2);
    deployed.labels.release = "1.1";
    await deployed.redate();
    await t.brokenChat({ service: "another" });

    const detail = await datedPrompt(t).read();
    expect(detail.summary).toMatchObject({ findings: 2, one_time: 1 });
    expect(detail.examples).toMatchObject([
      { id: recurring.answers[2].id, one_time: false, path: "system.1", outcome: "dropped" },
      { id: deployed.answers[2].id, one_time: true },
    ]);
    expect(detail.hit.account.map(({ value }) => value).sort()).toEqual(["__proto__", "acme"]);
    expect(detail.hit.model).toEqual([{ value: "claude-fable-5-1", findings: 2 }]);
    expect(detail.releases).toMatchObject([{ release: "1.1" }]);
    expect(detail.series.reduce((sum, bucket) => sum + bucket.recurring, 0)).toBe(1);
    expect(detail.series.reduce((sum, bucket) => sum + bucket.one_time, 0)).toBe(1);
  });

  it("still has an example outside its range, and is unknown where it never was", async () => {
    const t = traffic();
    await t.brokenChat();
    const cause = datedPrompt(t);
    const later = await cause.read({ from: t.clock.now + 1 });
    expect(later.summary).toMatchObject({ findings: 0, last_seen: toIso(t.clock.now) });
    expect(later.examples).toHaveLength(1);
    expect(await getCause(db, { ...cause.query, key: { ...cause.key, path: "system.0" } })).toBeUndefined();
  });
});

describe("a resolved cause", () => {
  it("is not reopened by its own fix, only by a conversation begun afterwards", async () => {
    const t = traffic();
    const cause = datedPrompt(t);
    const [fixed, straggler] = [await t.brokenChat(), await t.brokenChat()];
    await t.settle();
    await cause.resolve();
    expect(await cause.read()).toMatchObject({ summary: { status: "resolved" }, since_fix: { conversations: 0 } });

    fixed.labels.release = "1.1";
    await fixed.redate("a day");
    await straggler.redate("Wednesday");
    await t.chat({ release: "1.1" }).turns(3);
    expect(await cause.read()).toMatchObject({
      summary: { status: "resolved", findings: 4, one_time: 1 },
      since_fix: { conversations: 1, recurring: 0, one_time: 0 },
    });

    const acrossDeploy = await t.chat({ release: "1.1" }).turns(2);
    acrossDeploy.labels.release = "1.2";
    await acrossDeploy.redate();
    expect(await cause.read()).toMatchObject({
      summary: { status: "resolved" },
      since_fix: { conversations: 2, recurring: 0, one_time: 1 },
    });

    await t.brokenChat({ release: "1.2" });
    expect(await cause.read()).toMatchObject({
      summary: { status: "reopened" },
      since_fix: { conversations: 3, recurring: 1, one_time: 1 },
    });
    await cause.resolve();
    expect((await cause.read()).summary.status).toBe("resolved");
  });

  it("can be intended instead, or opened again, without touching its neighbours", async () => {
    const t = traffic();
    const { key, read } = datedPrompt(t);
    await t.brokenChat({ service: "another" });
    await setCauseStatus(db, { key, status: "intended", since: t.clock.now });
    await t.brokenChat();
    expect(await read()).toMatchObject({ summary: { status: "intended" }, since_fix: null });
    expect((await listCauses(db, t.scope())).rows.map(({ service, status }) => [service, status])).toEqual([
      ["another", "open"],
      ["support-agent", "intended"],
    ]);
    const intended = await listCauses(db, { ...t.scope(), status: ["intended"], limit: 1 });
    expect(intended).toEqual({ rows: [expect.objectContaining({ service: "support-agent" })] });
    await setCauseStatus(db, { key, status: "open", since: undefined });
    expect((await read()).summary).toMatchObject({ status: "open", since: null });
  });
});

describe("missing evidence", () => {
  it("gives the API's hints for calls without an outline", async () => {
    const t = traffic({ outline: false });
    t.sim.configure({ mismatchHeader: true });
    await (await t.brokenChat({}, { model: "claude-opus-5-6", thinking: { type: "adaptive" } })).send();
    await t.settle();
    expect((await listCauses(db, t.scope())).rows).toEqual([]);
    expect(await listHints(db, t.scope())).toMatchObject({
      hints: [
        {
          service: "support-agent",
          error_hint: "system_changed",
          mismatch_hint: "system_rerendered",
          calls: 2,
          latest: { time: toIso(t.clock.now) },
        },
      ],
    });
  });

  it("counts replayed blocks of unknown origin, and gives no hint where there is an outline", async () => {
    const t = traffic();
    await t.brokenChat();
    const resumed = t.chat();
    resumed.request.messages.push({ role: "user", content: "Before monitoring" });
    t.sim.script({ blocks: ["thinking", "text"] });
    t.sim.send(resumed.request);
    resumed.request.messages.push({ role: "assistant", content: (t.sim.last.response as any).content });
    await resumed.say();
    await t.settle();
    expect(await countOrigins(db, t.scope())).toEqual({
      replayed_blocks: 3,
      unknown_origin_blocks: 1,
    });
    expect((await listHints(db, t.scope())).hints).toEqual([]);
  });
});

describe("a cause's address", () => {
  const key = { environment: "production", service: "support-agent", cause: "rolling_truncation" };

  it("has no path for a cause in the messages", () => {
    expect(causeStatusSchema.parse({ ...key, path: "messages.0.content.0", status: "open" }).key.path).toBeNull();
  });

  it("refuses an unknown cause, a derived status and too many buckets", () => {
    expect(() => causeStatusSchema.parse({ ...key, cause: "gremlins", status: "open" })).toThrow(/cause/);
    expect(() => causeStatusSchema.parse({ ...key, status: "reopened" })).toThrow(/status/);
    const year = { from: "2025-01-01", to: "2026-01-01" };
    expect(() => causeQuerySchema.parse({ ...key, ...year, interval: "minute" })).toThrow(/limit of 10000 buckets/);
  });
});
