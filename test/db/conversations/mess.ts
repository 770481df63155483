/** Plays conversations of every kind through the real hook, and notes down what each must be told as. */
import { DAY_MS, HOUR_MS } from "@/domain/time";
import { startCollector } from "../../sdk/support";
import { DROP_BLOCK, startAgents } from "../../support/agents";
import type { seeded } from "../../support/random";

export const ACCOUNTS = ["initech", "acme", "globex"];
export const SERVICES = ["billing", "support"];
export const RELEASES = ["1.0", "1.1"];

const TITLE = { model: "claude-haiku-5-5", thinking: undefined, system: "Write a title.", tools: undefined };
const MODES = {
  drops: { model: "claude-opus-5-6", thinking: DROP_BLOCK },
  would_fail: { model: "claude-opus-5-5", thinking: { type: "adaptive", display: "summarized" } },
  rejected_today: { model: "claude-opus-5-6", thinking: { type: "adaptive" } },
};
const EDITS = {
  system_rerendered: (request: any) => Object.assign(request.system[1], { text: "Today is Tuesday." }),
  tool_set_changed: (request: any) => request.tools.pop(),
};

export interface Played {
  state: string;
  verdict: string | null;
  views: string[];
  /** Its events, and those of them that are no helper calls, each with its time and its finding's cause. */
  events: any[];
  turns: any[];
}

type Random = ReturnType<typeof seeded>;

async function playOne(agents: ReturnType<typeof startAgents>, random: Random, index: number) {
  const mode = random.pick(Object.keys(MODES));
  const labels = {
    ...{ account: random.pick(ACCOUNTS), service: random.pick(SERVICES), release: random.pick(RELEASES) },
    ...{ user: `user-${random.below(8)}`, conversation: random.chance(0.6) ? `c-${index}` : undefined },
  };
  const chat = agents.chat(labels, MODES[mode]);
  const played = { state: "intact", verdict: "ready" as string | null, views: ["all"] };
  const turns = new Map<string, string | undefined>();
  async function turn(act: () => Promise<any>, cause?: string) {
    agents.clock.now += random.chance(0.1) ? random.below(9 * HOUR_MS) : 0;
    const answer = (await act()).answers.at(-1);
    turns.set(answer.id ?? answer.requestID, cause);
  }
  const mayCallHelper = () =>
    labels.conversation &&
    random.chance(0.3) &&
    agents.chat({ ...labels, service: "titles" }, TITLE).say({ blocks: ["text"] });

  await mayCallHelper();
  const isSilent = random.chance(0.2);
  const tool = { type: "tool_use", name: random.pick(["search", "refund"]) };
  await turn(() => chat.say(isSilent ? { blocks: ["thinking", "thinking", tool] } : undefined));
  if (agents.sim.last.message?.content.some((block: any) => isSilent && block.thinking === ""))
    played.views.push("silent");
  if (random.chance(0.1)) return { ...played, verdict: null, turns };
  for (let more = 1 + random.below(3); more > 0; more--) await turn(() => chat.say());
  await mayCallHelper();

  const story = random.pick(["healthy", "healthy", "edit", "edit", "strip"]);
  if (story === "strip") {
    await turn(() => chat.stripThinking().say(), "thinking_stripped");
    played.state = "stripped";
  } else if (story === "edit") {
    const cause = random.pick(Object.keys(EDITS));
    EDITS[cause](chat.request);
    await turn(() => chat.say(), cause);
    Object.assign(played, { verdict: mode, state: mode === "rejected_today" ? "stuck" : "broken" });
    const afterwards =
      mode === "rejected_today" ? random.pick(["gives up", "retries", "strips", "starts anew"]) : "goes on";
    if (afterwards === "goes on") await turn(() => chat.say());
    if (afterwards === "retries") await turn(() => chat.send());
    if (afterwards === "strips") await turn(() => chat.stripThinking().send(), "thinking_stripped");
    if (afterwards === "starts anew" && labels.conversation) {
      chat.request.messages.length = 0;
      for (let more = 2; more > 0; more--) await turn(() => chat.say());
    }
    if (mode === "rejected_today" && chat.answers.at(-1).id) played.state = "recovered";
  } else if (random.chance(0.5)) {
    Object.assign(chat.labels, { user: "colleague" });
    await turn(() => chat.say());
  }
  await mayCallHelper();
  if (played.state !== "intact") played.views.push("broken", played.state);
  return { ...played, turns };
}

export async function playMess(random: Random, start: number, count: number): Promise<Played[]> {
  const collector = await startCollector();
  const agents = startAgents({ url: collector.url, key: collector.key, environment: "production" }, random.below(1e9));
  const all: Played[] = [];
  for (let index = 0; index < count; index++) {
    agents.clock.now = start + random.below(3 * DAY_MS);
    const { turns, ...played } = await playOne(agents, random, index);
    await agents.flush();
    const events: any[] = collector.events.splice(0).sort((a, b) => a.time.localeCompare(b.time));
    const own = events.filter(({ id }) => turns.has(id));
    all.push({
      ...played,
      events,
      turns: own.map((event) => ({ ...event, at: Date.parse(event.time), cause: turns.get(event.id) })),
    });
  }
  return all;
}
