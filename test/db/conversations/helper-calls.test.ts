import { describe, expect, it } from "vitest";
import { listConversations } from "@/api/conversations/select";
import { getTimeline } from "@/api/conversations/timeline";
import { listCauses } from "@/db/causes/list-causes";
import { systemOn } from "../../support/agents";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";

const { db, traffic } = await diagnosedTraffic();
type Traffic = ReturnType<typeof traffic>;

const STRICT = { model: "claude-opus-5-6", thinking: { type: "adaptive" } };
const TITLE = { model: "claude-haiku-5-5", thinking: undefined, system: "Write a title.", tools: undefined };
const RESEARCHER = { ...STRICT, system: "You research.", tools: [{ name: "read", input_schema: { type: "object" } }] };
const LABELS = { conversation: "c-1", user: "u-1" };

/** A title call that quotes a chat's turns without their thinking. */
function title(t: Traffic, chat?: any, labels = {}) {
  const helper = t.chat({ ...LABELS, service: "titles", ...labels }, TITLE);
  helper.request.messages = structuredClone(chat?.request.messages ?? []);
  if (helper.request.messages.at(-1)?.role === "user") helper.request.messages.pop();
  return helper.stripThinking().say({ blocks: ["text"] });
}

const stuckChat = async (t: Traffic) => (await t.brokenChat(LABELS, STRICT)).send();

async function only(t: Traffic, query = {}) {
  await t.settle();
  const { rows } = await listConversations(db, { ...t.scope(), ...query });
  expect(rows).toHaveLength(1);
  return rows[0] as any;
}

// A conversation is followed call by call, or made anew from all its calls, and both must tell the same.
describe.each(["at once", "call by call"])("with events that come %s", (pace) => {
  function paced() {
    const t = traffic();
    if (pace === "at once") return t;
    const chat: Traffic["chat"] = (...given) => {
      const made = t.chat(...given);
      const send = made.send;
      made.send = async (reply) => (await Promise.all([await send(reply), t.settle()]))[0];
      return made;
    };
    const brokenChat = async (labels, fields) => (await chat(labels, fields).turns(2)).redate();
    return { ...t, chat, brokenChat } as Traffic;
  }

  it("a title call that quotes a stuck chat is no recovery", async () => {
    const t = paced();
    await title(t, await stuckChat(t));
    expect(await only(t, { show: "stuck" })).toMatchObject({ attempts: 5, helper_calls: 1, rejected_since_answer: 2 });
  });

  it("a title call that quotes a healthy chat leaves no thinking out", async () => {
    const t = paced();
    await title(t, await t.chat(LABELS).turns(3));
    expect(await only(t)).toMatchObject({ state: "intact", cause: null, stripped_blocks: 0, helper_calls: 1 });
    expect((await listCauses(db, t.scope())).rows).toEqual([]);
  });

  it.each([1, 3])("title calls before and after %i turns decide nothing", async (turns) => {
    const t = paced();
    await title(t);
    const chat = await t.chat(LABELS).turns(turns);
    const last = await title(t, chat);
    const first_call = { id: chat.answers[0].id };
    expect(await only(t)).toMatchObject({
      service: "support-agent",
      models: [chat.request.model],
      first_call,
      helper_calls: 2,
    });

    const { matched_call } = await only(t, { search: "u-1" });
    expect(matched_call.id).toBe(chat.answers.at(-1).id);
    expect((await only(t, { search: last.answers[0].id })).matched_call.id).toBe(last.answers[0].id);
    const { calls, last_turn }: any = await getTimeline(db, { call: matched_call.id });
    expect(calls.map(({ helper }) => helper ?? false)).toEqual([true, ...Array(turns).fill(false), true]);
    expect(last_turn.id).toBe(matched_call.id);
  });

  it("a call that the application marks is a helper call, also on the same agent", async () => {
    const t = paced();
    await stuckChat(t);
    await t.chat({ ...LABELS, trigger: "helper" } as any, { ...STRICT, system: systemOn("Tuesday") }).say();
    expect(await only(t)).toMatchObject({ state: "stuck", helper_calls: 1 });
  });

  it.each([
    ["the same prompt", "Tuesday"],
    ["a prompt that has changed again", "Wednesday"],
  ])("a new start from a summary, with %s, is a recovery", async (_, day) => {
    const t = paced();
    await stuckChat(t);
    await t.chat(LABELS, { ...STRICT, system: systemOn(day) }).turns(8);
    expect(await only(t)).toMatchObject({ state: "recovered", attempts: 12, helper_calls: 0 });
  });

  it("a sub-agent's answers are no recovery of its parent's, and its own history is judged", async () => {
    const t = paced();
    await stuckChat(t);
    const agent = await t.chat(LABELS, { ...RESEARCHER, model: "claude-fable-5-1" }).turns(4);
    agent.request.system = "You research again.";
    await agent.say();
    expect(await only(t)).toMatchObject({ state: "stuck", helper_calls: 0, breaks: 2 });
  });

  it("a parent that goes on has recovered from its sub-agent's 400", async () => {
    const t = paced();
    const parent = await t.chat(LABELS, STRICT).turns(2);
    const agent = await t.chat(LABELS, RESEARCHER).turns(2);
    agent.request.system = "You research again.";
    await agent.say();
    expect((await only(t)).state).toBe("stuck");
    await parent.say();
    expect((await only(t)).state).toBe("recovered");
  });
});
