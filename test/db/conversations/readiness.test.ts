import { expect, it } from "vitest";
import { listConversations } from "@/api/conversations/select";
import { VERDICT_LOOKS } from "@/components/cause-parts/verdicts";
import { setCauseStatus } from "@/db/causes/status";
import { getReadiness } from "@/db/conversations/readiness";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";

const { db, traffic } = await diagnosedTraffic();
const UNSET = { thinking: { type: "adaptive" } };
const ENFORCING = "claude-opus-5-6";
const NONE = { would_fail: 0, rejected_today: 0, drops: 0, cannot_tell: 0, ready: 0 };

async function readiness(t: ReturnType<typeof traffic>) {
  await t.settle();
  return new Map((await getReadiness(db, t.scope())).rows.map((row) => [row.service, row]));
}

// Thinking made by a model that does not check is bound to nothing, so the same edit is played again from the start.
it("predicts what the simulator does once each service runs on a model that enforces", async () => {
  const t = traffic();
  const unset = (service: string, model: string) => t.brokenChat({ service }, { ...UNSET, model });
  const dropping = (service: string, model: string) => t.brokenChat({ service }, { model });
  const intact = (service: string, model: string) => t.chat({ service }, { ...UNSET, model }).turns(3);
  const stripping = async (service: string, model: string) =>
    (await t.chat({ service }, { ...UNSET, model }).turns(2)).stripThinking().redate();
  const services = [
    ["allowed", "claude-opus-5-5", unset],
    ["unchecked", "claude-opus-5", unset],
    ["dropping", "claude-opus-5-5", dropping],
    ["dropping-unchecked", "claude-opus-5", dropping],
    ["intact", "claude-opus-5", intact],
    ["stripping", "claude-opus-5", stripping],
  ] as const;
  for (const [service, model, play] of services) await play(service, model);
  const before = await readiness(t);
  const failing = [];
  for (const [service, , play] of services) {
    const rejected = (await play(service, ENFORCING)).answers.at(-1).status === 400;
    expect([service, before.get(service)?.verdicts.would_fail]).toEqual([service, Number(rejected)]);
    if (rejected) failing.push(service);
  }
  expect(failing).toEqual(["allowed", "unchecked"]);
  expect(before.get("dropping-unchecked")).toMatchObject({
    verdicts: { ...NONE, drops: 1 },
    behaviors: [{ behavior: "drop_block", conversations: 1 }],
    leading_cause: null,
  });
  expect(before.get("intact")).toMatchObject({ verdicts: { ...NONE, ready: 1 }, behaviors: [{ behavior: null }] });
  expect(before.get("unchecked")?.leading_cause).toMatchObject({ cause: "system_rerendered", path: "system.1" });
  expect((await readiness(t)).get("unchecked")?.verdicts).toEqual({ ...NONE, would_fail: 1, rejected_today: 1 });
});

it("trusts an empty report without an outline only from a model that has shown that it checks", async () => {
  const t = traffic({ outline: false });
  await t.brokenChat({ conversation: "a" }, UNSET);
  await t.chat({ conversation: "b" }, UNSET).turns(2);
  await t.brokenChat({ conversation: "c" }, { ...UNSET, model: "claude-sonnet-5" });
  await t.chat({}, UNSET).turns(2);
  expect((await readiness(t)).get("support-agent")).toMatchObject({
    conversations: 3,
    verdicts: { ...NONE, would_fail: 1, ready: 1, cannot_tell: 1 },
    calls: 10,
    unlinked_calls: 2,
    allowed_calls: 1,
  });
});

it("cannot tell for thinking whose call was never seen, on a model that does not check", async () => {
  const t = traffic();
  const chat = t.chat({}, { ...UNSET, model: "claude-sonnet-5" });
  chat.request.messages.push({ role: "user", content: "Before monitoring" });
  t.sim.script({ blocks: ["thinking", "text"] });
  t.sim.send(chat.request);
  chat.request.messages.push({ role: "assistant", content: (t.sim.last.response as any).content });
  await chat.say();
  expect((await readiness(t)).get("support-agent")?.verdicts).toEqual({ ...NONE, cannot_tell: 1 });
});

it("leaves helper calls out, with a conversation's label or without", async () => {
  const t = traffic();
  const helper = { model: "claude-haiku-5-5", thinking: undefined, system: "Write a title." };
  await t.brokenChat({ conversation: "c-1" }, { model: "claude-opus-5" });
  for (const conversation of ["c-1", undefined, undefined])
    await t.chat({ conversation }, helper).say({ blocks: ["text"] });
  expect((await readiness(t)).get("support-agent")).toMatchObject({
    conversations: 1,
    verdicts: { ...NONE, drops: 1 },
    behaviors: [{ behavior: "drop_block", conversations: 1 }],
    one_shot_calls: 2,
  });
});

it("predicts a 400 for a service that continues another's broken history, unless it drops the thinking", async () => {
  const t = traffic();
  async function takeOver(service: string, model: string) {
    const chat = await t.brokenChat({}, { model });
    chat.labels.service = service;
    Object.assign(chat.request, UNSET);
    return (service === "cleaner" ? chat.stripThinking() : chat).turns(2);
  }
  for (const service of ["heir", "cleaner"]) {
    await takeOver(service, "claude-opus-5");
    const predicted = (await readiness(t)).get(service);
    const rejected = (await takeOver(service, ENFORCING)).answers.at(-1).status === 400;
    expect([rejected, predicted?.verdicts.would_fail]).toEqual(service === "heir" ? [true, 1] : [false, 0]);
    if (rejected)
      expect(predicted?.leading_cause).toMatchObject({ service: "support-agent", cause: "system_rerendered" });
  }
});

it("puts today's 400s first, lists what it counted, and asks for no fix of an intended cause", async () => {
  const t = traffic();
  await t.brokenChat({ service: "later" }, { ...UNSET, model: "claude-opus-5" });
  const strict = { ...UNSET, model: ENFORCING };
  for (let healthy = 0; healthy < 3; healthy++) await t.chat({ service: "today" }, strict).turns(2);
  const stuck = await t.brokenChat({ service: "today" }, strict);
  const key = { environment: t.environment, service: "later", cause: "system_rerendered", path: "system.1" } as const;
  await setCauseStatus(db, { key, status: "intended" });

  expect([...(await readiness(t)).values()]).toMatchObject([
    {
      service: "today",
      verdicts: { ...NONE, rejected_today: 1, ready: 3 },
      leading_cause: { ...key, service: "today" },
    },
    { service: "later", leading_cause: null, marked_cause: { ...key, status: "intended" } },
  ]);
  expect((await listConversations(db, { ...t.scope(), verdict: "rejected_today" })).rows).toMatchObject([
    { service: "today", matched_call: { id: stuck.answers[2].requestID } },
  ]);
  expect((await listConversations(db, { ...t.scope(), verdict: "ready" })).rows).toHaveLength(3);
});

it("counts a refusal of unchanged thinking among today's 400s, and calls it neither damaged nor edited", async () => {
  const t = traffic();
  const chat = await t.chat().turns(2);
  t.sim.configure({ backend: "another" });
  await chat.say();

  expect((await readiness(t)).get("support-agent")).toMatchObject({
    verdicts: { ...NONE, rejected_today: 1 },
    leading_cause: { cause: "refused_unchanged" },
  });
  expect(VERDICT_LOOKS.rejected_today.meaning).not.toMatch(/damaged|edited/);
});

it.each([{}, { outline: false }])(
  "does not call a service ready whose model does not think, with %j",
  async (options) => {
    const t = traffic(options);
    // Another service shows that the model checks, so the clean reports below come from one that does.
    await t.brokenChat({ service: "thinker", conversation: "a" }, UNSET);
    const chat = t.chat({ conversation: "b" }, { thinking: { type: "disabled" } });
    for (const day of ["Monday", "Tuesday", "Wednesday"]) await chat.redate(day, { blocks: ["text"] });
    expect((await readiness(t)).get("support-agent")?.verdicts).toEqual({ ...NONE, cannot_tell: 1 });
  },
);

it("calls a service ready whose model does not think, if its outlines show that it only appends", async () => {
  const t = traffic();
  const chat = t.chat({ conversation: "b" }, { thinking: { type: "disabled" } });
  for (const text of ["Monday", "Tuesday", "Wednesday"]) await chat.say(text, { blocks: ["text"] });
  expect((await readiness(t)).get("support-agent")?.verdicts).toEqual({ ...NONE, ready: 1 });
});
