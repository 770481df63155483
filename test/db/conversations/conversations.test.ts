import { describe, expect, it } from "vitest";
import { compareWithOrigin } from "@/api/conversations/comparison";
import { listConversations } from "@/api/conversations/select";
import { getTimeline } from "@/api/conversations/timeline";
import { eraseAccount } from "@/db/erasure";
import { foldDiff, type PartPair } from "@/domain/causes/outline-diff";
import type { ConversationView } from "@/domain/conversations/conversation";
import { HOUR_MS, toIso } from "@/domain/time";
import { digestWith } from "@/sdk/outline/digest";
import { outlineOf } from "@/sdk/outline/index";
import { DROP_BLOCK } from "../../support/agents";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";
import { event, storeEvents } from "../../support/events";

const { db, traffic } = await diagnosedTraffic();
const STRICT = { model: "claude-opus-5-6", thinking: { type: "adaptive" } };
const HELPER = { model: "claude-haiku-5-5", thinking: undefined, system: "Write a title.", tools: undefined };
const SILENT = { blocks: ["thinking", "update", { type: "tool_use", name: "search" }] };

async function list(t: ReturnType<typeof traffic>, show: ConversationView = "all", filters = {}) {
  await t.settle();
  return (await listConversations(db, { ...t.scope(filters), show })).rows;
}

describe("the list of conversations", () => {
  it("tells each state, and gives each view its own", async () => {
    const t = traffic();
    await t.chat({ conversation: "intact" }).turns(2);
    await (await t.brokenChat({ conversation: "broken" })).say();
    await t.brokenChat({ conversation: "unchecked" }, { model: "claude-opus-5" });
    await (await (await t.brokenChat({ conversation: "stuck" }, STRICT)).send()).send({ status: 529 });
    await (await t.brokenChat({ conversation: "recovered" }, STRICT)).stripThinking().send();
    await (await t.chat({ conversation: "stripped" }).turns(2)).stripThinking().say();
    await (await t.chat({ conversation: "silent" }).say(SILENT)).say(SILENT);

    const rows = await list(t);
    expect(rows).toMatchObject([
      { label: "silent", state: "intact", attempts: 2, hidden_responses: 2 },
      { label: "stripped", state: "stripped", stripped_blocks: 2, breaks: 0, cause: "thinking_stripped" },
      { label: "recovered", state: "recovered", rejected: 1, rejected_since_answer: 0, cause: "system_rerendered" },
      { label: "stuck", state: "stuck", attempts: 5, rejected_since_answer: 2, breaks: 1 },
      { label: "unchecked", state: "broken", breaks: 1, prefix_mismatches: 0 },
      { label: "broken", state: "broken", breaks: 1, prefix_mismatches: 2, models: ["claude-fable-5-1"] },
      { label: "intact", state: "intact", attempts: 2, cause: null },
    ]);
    const labels = async (show: ConversationView) => (await list(t, show)).map(({ label }) => label);
    expect(await labels("stuck")).toEqual(["stuck"]);
    expect(await labels("silent")).toEqual(["silent"]);
    expect(await labels("broken")).toEqual(["stripped", "recovered", "stuck", "unchecked", "broken"]);
  });

  it("counts a reply that came as a summary, and an empty response, though neither is hidden", async () => {
    const t = traffic();
    const chat = t.chat({ trigger: "interjection" }, { thinking: { type: "between_tools" } });
    await chat.say({ blocks: ["update", { type: "tool_use", name: "search" }] });
    await chat.say({ blocks: [] });
    expect(await list(t)).toMatchObject([{ swallowed_replies: 1, empty_responses: 1, hidden_responses: 0 }]);
  });

  it("links calls without a label, across a truncation and a label that comes late", async () => {
    const t = traffic();
    const [plain, late] = [await t.chat().turns(3), await t.chat().turns(2)];
    plain.request.messages.splice(0, 2);
    await plain.say();
    late.labels.conversation = "named-late";
    await late.say();
    expect(await list(t)).toMatchObject([
      { label: "named-late", attempts: 3, first_call: { id: late.answers[0].id } },
      { label: null, attempts: 4, cause: "rolling_truncation", first_call: { id: plain.answers[0].id } },
    ]);
  });

  it("names a known cause, though the first break is in thinking whose calls are gone", async () => {
    const t = traffic();
    const chat = await t.brokenChat({ account: "returning" });
    await t.settle();
    await eraseAccount(db, "returning");
    await chat.say();
    expect(await list(t)).toMatchObject([{ attempts: 1, breaks: 1, cause: "unknown" }]);
    await chat.redate("Wednesday");
    expect(await list(t)).toMatchObject([{ attempts: 2, breaks: 2, cause: "system_rerendered" }]);
  });

  it("keeps a label's calls together without outlines, and apart by account", async () => {
    const t = traffic({ outline: false, reportingBeta: false });
    await t.chat({ conversation: "c-1" }, { thinking: { type: "adaptive" } }).turns(3);
    await t.brokenChat({ conversation: "c-1", account: "globex" }, STRICT);
    await t.chat({}, STRICT).turns(2);
    expect(await list(t)).toMatchObject([
      { label: "c-1", account: "globex", attempts: 3, state: "stuck", outlined: 0 },
      { label: "c-1", account: "acme", attempts: 3, state: "not_reported" },
    ]);
    expect(await list(t, "all", { account: ["acme"] })).toMatchObject([{ account: "acme" }]);
  });

  it("sums up a conversation whole, although the range holds only its 400", async () => {
    const t = traffic();
    const chat = await t.brokenChat({}, STRICT);
    const rejectedAt = t.clock.now;
    t.clock.now += HOUR_MS;
    await chat.stripThinking().send();
    await t.settle();
    const moment = { ...t.scope(), from: rejectedAt, to: rejectedAt + 1 };
    expect((await listConversations(db, { ...moment, show: "all" })).rows).toMatchObject([
      { attempts: 4, state: "recovered" },
    ]);
    expect((await listConversations(db, { ...moment, show: "stuck" })).rows).toEqual([]);
  });

  it.each([
    ["a title call", (t: any) => t.chat({ conversation: "c-1" }, HELPER).say({ blocks: ["text"] }), "stuck"],
    ["a retry without thinking", (_: any, chat: any) => chat.stripThinking().send(), "recovered"],
    [
      "a retry by another service, which has no label",
      (_: any, chat: any) => {
        Object.assign(chat.labels, { service: "fallback", conversation: undefined });
        chat.request.thinking = DROP_BLOCK;
        return chat.send();
      },
      "recovered",
    ],
  ])("after two 400s and %s", async (_, next, state) => {
    const t = traffic();
    await next(t, await (await t.brokenChat({ conversation: "c-1" }, STRICT)).send());
    const rejected_since_answer = state === "stuck" ? 2 : 0;
    expect((await list(t, "all", { service: ["support-agent"] }))[0]).toMatchObject({
      state,
      rejected: 2,
      rejected_since_answer,
    });
    expect(await list(t, "stuck")).toHaveLength(state === "stuck" ? 1 : 0);
  });

  it("does not call a conversation clean that lost its thinking to another organisation", async () => {
    const t = traffic();
    const chat = await t.chat().turns(2);
    t.sim.configure({ organization: "another" });
    await chat.say();
    expect(await list(t, "broken")).toMatchObject([
      {
        state: "dropped",
        other_reasons: { organization_binding_mismatch: 1, end_user_binding_mismatch: 0 },
        other_dropped_blocks: 2,
      },
    ]);
  });

  it("narrows to the conversations that a cause counts", async () => {
    const t = traffic();
    const dated = await t.brokenChat({ conversation: "dated" });
    const trimmed = await t.chat({ conversation: "trimmed" }).turns(2);
    trimmed.request.tools.pop();
    await trimmed.say();
    await t.settle();
    const of = async (path: string) =>
      (await listConversations(db, { ...t.scope(), show: "all", cause: "system_rerendered", path })).rows;
    expect(await of("system.1")).toMatchObject([{ label: "dated", matched_call: { id: dated.answers[2].id } }]);
    expect(await of("system.0")).toEqual([]);
  });
});

const search = async (text: string) =>
  (await listConversations(db, { from: 0, to: 0, filters: {}, search: text })).rows;

it("finds a conversation by its label, a message id, a request id, a user or a trace", async () => {
  const t = traffic();
  const label = `50% of "it's"; --`;
  const [labelled, linked] = [await t.chat({ conversation: label }).turns(2), await t.chat().turns(3)];
  const lone = event({ user: "u-17", trace_id: "trace-17" });
  await storeEvents(db, [lone]);
  await t.settle();
  const found = async (text: string) =>
    (await search(text)).map(({ first_call, attempts }) => [first_call.id, attempts]);

  expect(await found(label)).toEqual([[labelled.answers[0].id, 2]]);
  expect(await found(linked.answers[1].id)).toEqual([[linked.answers[0].id, 3]]);
  expect(await found(linked.answers[2]._request_id)).toEqual([[linked.answers[0].id, 3]]);
  for (const text of [lone.id, "u-17", "trace-17"]) expect(await found(text)).toEqual([[lone.id, 1]]);
  expect(await found("50%")).toEqual([]);
});

describe("a timeline", () => {
  it("holds the calls in order, with the break on its call, from any of them", async () => {
    const t = traffic();
    const chat = await (await t.brokenChat()).say();
    await t.settle();
    const ids = chat.answers.map(({ id }) => id);
    const timeline: any = await getTimeline(db, { call: ids[3] });
    expect(timeline.calls.map(({ id }) => id)).toEqual(ids);
    expect(timeline.calls.map(({ finding }) => finding?.key.cause)).toEqual([
      undefined,
      undefined,
      "system_rerendered",
      undefined,
    ]);
    expect(timeline.findings).toMatchObject([{ id: ids[2], path: "system.1", stale_blocks: 2, outcome: "dropped" }]);
    expect(await getTimeline(db, { call: ids[3], time: timeline.calls[3]?.time })).toEqual(timeline);
    expect((await getTimeline(db, { call: ids[0] }))?.calls).toEqual(timeline.calls);
    expect(await getTimeline(db, { call: ids[0], time: timeline.calls[1]?.time })).toBeUndefined();
  });

  it("opens on the 400 that was searched for and the finding behind it, not on an older edit", async () => {
    const t = traffic();
    const chat = await t.brokenChat();
    await chat.stripThinking().turns(2);
    Object.assign(chat.request, { ...STRICT, model: "claude-fable-5-2" }).tools.pop();
    await (await chat.say()).send();
    await t.settle();
    const [first, retry] = chat.answers.slice(-2);
    for (const [error, number] of [
      [first, 6],
      [retry, 7],
    ]) {
      const [row]: any[] = await search(error.requestID);
      expect(row).toMatchObject({ cause: "tool_set_changed", matched_call: { id: error.requestID } });
      const { asked, findings }: any = await getTimeline(db, { call: row.matched_call.id });
      expect(asked).toMatchObject({ call: { id: error.requestID }, number, finding_id: first.requestID });
      expect(findings.find(({ id }) => id === asked.finding_id).path).toBe("tools.refund");
    }
    expect((await getTimeline(db, { call: chat.answers[4].id }))?.asked.finding_id).toBeNull();
  });

  it("counts the findings that it leaves out, and keeps that of the call asked for", async () => {
    const t = traffic();
    const chat = await t.chat().say();
    for (let day = 1; day <= 55; day++) await chat.redate(`day ${day}`);
    await t.settle();
    const { findings, findings_total }: any = await getTimeline(db, { call: chat.answers[54].id });
    expect([findings_total, findings.length]).toEqual([55, 51]);
    expect(findings.at(-1)).toMatchObject({ id: chat.answers[54].id, number: 54 });
  });

  it("opens on the page that holds the call", async () => {
    const start = Date.now() - HOUR_MS;
    const events = Array.from({ length: 250 }, (_, n) =>
      event({ conversation: "long", time: toIso(start + n), model: n < 100 ? "claude-opus-5" : "claude-opus-5-6" }),
    );
    await storeEvents(db, events);
    const middle: any = await getTimeline(db, { call: events[150].id });
    expect(middle).toMatchObject({ offset: 100, previous_model: "claude-opus-5", summary: { attempts: 250 } });
    expect(middle.calls.map(({ id }) => id)).toEqual(events.slice(100, 200).map(({ id }) => id));
    const pastTheEnd: any = await getTimeline(db, { call: events[0].id, page: 9 });
    expect([pastTheEnd.offset, pastTheEnd.calls.length]).toEqual([200, 50]);
  });
});

describe("the outlines side by side", () => {
  it("mark the edit, fold what is unchanged, and hold no digest", async () => {
    const t = traffic();
    const chat = await t.chat().turns(6);
    chat.labels.release = "1.1";
    chat.request.messages[6].content = [{ type: "text", text: "Rewritten at length" }];
    await chat.say();
    await t.settle();

    const call = chat.answers[6].id;
    const comparison: any = await compareWithOrigin(db, { call });
    expect(comparison).toMatchObject({
      last_good: { id: chat.answers[5].id, release: "1.0" },
      first_bad: { id: call, release: "1.1" },
    });
    expect(comparison.diff?.rows.filter(({ change }) => change === "changed")).toMatchObject([
      { named: true, before: { path: "messages.6.content.0", size: 10 }, after: { size: 19, role: "user" } },
    ]);
    expect(comparison.diff?.rows).toContainEqual({ section: "messages", change: "same", folded: 8 });

    const { system, tools, messages } = outlineOf(chat.request, undefined) as any;
    const digests = [...system, ...tools, ...messages].join(" ").match(/(?<=(?:^| )\w)[\w-]{11}/g) ?? [];
    expect(digests).toContain(digestWith(undefined)(chat.answers[0].content[0].signature));
    const shown = JSON.stringify([comparison, await getTimeline(db, { call })]);
    expect(digests.filter((digest) => shown.includes(digest))).toEqual([]);
    expect(await compareWithOrigin(db, { call: chat.answers[0].id })).toBeUndefined();
  });

  it("mark where something removed had stood", async () => {
    const t = traffic();
    const chat = await t.chat().turns(2);
    chat.request.tools.pop();
    await chat.say();
    await t.settle();
    const { diff }: any = await compareWithOrigin(db, { call: chat.answers[2].id });
    expect(diff?.rows.filter((row) => "named" in row)).toMatchObject([
      { change: "removed", before: { path: "tools.refund" }, after: undefined },
    ]);
  });

  it("mark the edited block, and not one that had its path before a compaction", () => {
    const part = (message: number) => ({ path: `messages.${message}.content.0`, kind: "text" });
    const pairs: PartPair[] = [
      ...[0, 1, 2].map((at): PartPair => ({ section: "messages", change: "removed", before: part(at) })),
      { section: "messages", change: "same", before: part(3), after: part(0) },
      { section: "messages", change: "changed", before: part(4), after: part(1) },
      { section: "messages", change: "removed", before: part(5) },
      { section: "messages", change: "same", before: part(6), after: part(2) },
    ];
    const named = (message: number) => foldDiff(pairs, part(message).path).rows.filter((row) => "named" in row);
    expect(named(1)).toMatchObject([{ change: "changed", before: part(4) }]);
    expect(named(2)).toMatchObject([{ change: "removed", before: part(5) }]);
  });
});
