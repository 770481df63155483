/** Plays a service through production's mess, and notes down what it did, for the pages to be held against. */

import type { Cause } from "@/domain/causes/causes";
import type { ConversationState } from "@/domain/conversations/conversation";
import type { Verdict } from "@/domain/conversations/readiness";
import { DAY_MS, MINUTE_MS } from "@/domain/time";
import { DROP_BLOCK, type startAgents, systemOn } from "../../support/agents";
import type { seeded } from "../../support/random";

type Agents = ReturnType<typeof startAgents>;
type Chat = ReturnType<Agents["chat"]>;
type Random = ReturnType<typeof seeded>;

export const DEPLOYS = 5;
export const CONVERSATIONS_PER_DEPLOY = 16;
/** For this many conversations after a deploy, instances of the last release still serve. */
const ROLLOUT = 6;

interface Edit {
  cause: Cause;
  path: string | null;
  apply(request: any): void;
}

const edit = (cause: Cause, path: string | null, apply: Edit["apply"]): Edit => ({ cause, path, apply });
const reword = (wording: string) =>
  edit("system_rerendered", "system.1", (request) => {
    request.system = systemOn(wording);
  });
const OWN_PROMPT = edit("system_rerendered", "system.0", (request) => {
  request.system[0] = { type: "text", text: "You take over from another agent." };
});
export const FAULTS = [
  reword("a quarter past three"),
  edit("tool_set_changed", "tools.refund", ({ tools }) => tools.pop()),
  edit("rolling_truncation", null, ({ messages }) => messages.splice(0, 2)),
  edit("first_message_rewritten", null, ({ messages }) => {
    messages[0].content[0].text += " (with fresh context)";
  }),
  edit("signature_changed", null, ({ messages }) => {
    const [thinking] = messages.at(-1).content;
    thinking.signature = thinking.signature.slice(0, 20);
  }),
];

/** Each way to call the API, with Readiness's verdict on a history that holds stale thinking. */
const UNSET = { type: "adaptive" };
export const MODES = [
  { fields: { model: "claude-opus-5-6", thinking: DROP_BLOCK }, stale: "drops" },
  { fields: { model: "claude-opus-5-6", thinking: UNSET }, stale: "rejected_today" },
  { fields: { model: "claude-opus-5-5", thinking: UNSET }, stale: "would_fail" },
  { fields: { model: "claude-opus-5", thinking: UNSET }, stale: "would_fail" },
] as const;
/** An older model that answers an edit with a signature 400. */
export const REFUSING = { fields: { model: "claude-opus-5", thinking: UNSET }, stale: "rejected_today" } as const;
type Mode = (typeof MODES)[number] | typeof REFUSING;
const HELPER = { model: "claude-haiku-5-5", thinking: undefined, tools: undefined, system: "Write a title." };

interface Release {
  name: string;
  faulty: boolean;
  wording: string;
}

export interface Scripted {
  first_call: string;
  state: ConversationState;
  /** One line for each finding, in order. */
  findings: string[];
  verdicts: Record<string, Verdict>;
}

export function findingLine(service: string, release: string, cause: string, path: string | null, once: boolean) {
  // Which release made the thinking that a retry leaves out is of no interest here.
  return [service, release, cause, path, once && cause !== "thinking_stripped" && "one-time"].filter(Boolean).join(" ");
}

/** A conversation that keeps its own record. */
function narrated(chat: Chat, mode: Mode, random: Random) {
  const record: Scripted = { first_call: "", state: "intact", findings: [], verdicts: {} };
  let stale = false;
  const note = (cause: Cause, path: string | null, once: boolean) =>
    record.findings.push(findingLine(`${chat.labels.service}`, `${chat.labels.release}`, cause, path, once));

  // Without its thinking, an answer is known by its text. Half the conversations give the same short one every time.
  const terse = random.chance(0.5);
  // A refusal is linked by its text too, so there the short one is the conversation's own.
  const short = mode === REFUSING ? { type: "text", text: `OK ${random.next()}` } : "text";
  const answer = () => ({
    blocks: ["thinking", terse ? short : { type: "text", text: `Answer ${random.next()}. `.repeat(8) }],
  });

  async function turn(change?: Edit, once = false) {
    if (record.state === "stuck") return;
    const service = `${chat.labels.service}`;
    change?.apply(chat.request);
    if (change) note(change.cause, change.path, once);
    const refused = change?.cause === "signature_changed" || (change !== undefined && mode.stale === "rejected_today");
    stale ||= change !== undefined;
    if (change && record.state === "intact") record.state = "broken";
    if (record.verdicts[service] !== "rejected_today") {
      record.verdicts[service] = refused ? "rejected_today" : stale ? mode.stale : "ready";
    }
    await chat.say(answer());
    record.first_call ||= chat.answers[0].id;
    if (!refused) return;
    if (random.chance(0.5)) await chat.send();
    record.state = random.pick(["stuck", "recovered"] as const);
    if (record.state === "stuck") return;
    await chat.stripThinking().send(answer());
    note("thinking_stripped", null, false);
    stale = false;
  }
  return { record, turn };
}

export async function playService(agents: Agents, random: Random, index: number, mode: Mode) {
  const service = `agent-${index}`;
  const fault = FAULTS[index % FAULTS.length] as Edit;
  agents.sim.configure({ refusesEdits: mode === REFUSING });
  const conversations: Scripted[] = [];

  async function converse(first: Release, then: Release, sure: boolean) {
    const conversation = random.chance(0.7) ? `${service}/${conversations.length}` : undefined;
    const labels = { account: `customer-${index}`, service, release: first.name, conversation };
    const chat = agents.chat(labels, { ...mode.fields, system: systemOn(first.wording) });
    const { record, turn } = narrated(chat, mode, random);
    const mayCallHelper = async () => random.chance(0.15) && agents.chat(chat.labels, HELPER).say({ blocks: ["text"] });
    await turn();
    await mayCallHelper();
    await turn();
    chat.labels.release = then.name;
    if (first.wording !== then.wording) await turn(reword(then.wording), true);
    else await turn(then.faulty && (sure || random.chance(0.6)) ? fault : undefined, first !== then);
    if (random.chance(0.2) && record.state !== "stuck") {
      Object.assign(chat.labels, { service: `heir-${index}`, release: "9.0" });
      await turn(random.chance(0.4) ? OWN_PROMPT : undefined);
    }
    await mayCallHelper();
    conversations.push(record);
  }

  const releases: Release[] = [];
  const start = Date.now() - (DEPLOYS + 1) * DAY_MS;
  let live: Release | undefined;
  let sinceRelease: string | undefined;
  let fix: { release: string; since: number } | undefined;
  let relapsed = false;
  let rollbacks = 0;
  for (let deploy = 0; deploy < DEPLOYS; deploy++) {
    agents.clock.now = start + deploy * DAY_MS;
    const last = live;
    const back = last?.faulty && random.chance(0.4) ? releases.findLast(({ faulty }) => !faulty) : undefined;
    const wording = last && random.chance(0.6) ? last.wording : `wording ${deploy}`;
    live = back ?? { name: `1.${deploy}`, faulty: deploy === 1 || random.chance(0.4), wording };
    if (back) rollbacks++;
    else releases.push(live);
    if (live.faulty && !last?.faulty) sinceRelease = live.name;
    relapsed ||= live.faulty && fix !== undefined;
    if (last?.faulty && !live.faulty) fix ??= { release: live.name, since: agents.clock.now };

    for (let count = 0; count < CONVERSATIONS_PER_DEPLOY; count++) {
      const serving = last && count > 0 && count < ROLLOUT ? [last, live] : [live];
      await converse(random.pick(serving), random.pick(serving), count === ROLLOUT);
      agents.clock.now += (count < ROLLOUT ? 2 : 30) * MINUTE_MS;
    }
  }
  const status = fix ? (relapsed ? "reopened" : "resolved") : "open";
  const key = { service, cause: fault.cause, path: fault.path };
  return { key, conversations, fix, rollbacks, status, since_release: sinceRelease };
}
