import type { CallLabels } from "@/sdk/index";
import {
  blocksOf,
  isThinking,
  type Message,
  type MessageRequest,
  Random,
  REPORTING_BETA,
  Simulator,
  type Turn,
  UPDATES_BETA,
} from "@/simulator";
import { type Agent, DAY, type Habit, HOUR, MINUTE, type Moment, type Release, SECOND } from "./agent";
import { nextReply } from "./replies";

/** One call that a conversation wants made. */
export interface Call {
  time: number;
  labels: CallLabels;
  rescues: boolean;
  url: string;
  init: RequestInit;
}

const ATTEMPTS_BEFORE_GIVING_UP = 4;
const RETURNS_WITHIN = 1.5 * DAY;
const USERS_PER_ACCOUNT = 9;

/** A user and an agent talking. It has a simulated API to itself, so nothing of it stays in memory once it ends. */
export class Conversation {
  readonly api: Simulator;
  private readonly label: string;
  private readonly account: string;
  private readonly user: string;
  private readonly random: Random;
  private readonly moment: Moment;
  private history: Turn[] = [];
  /** Each of the user's questions is one trace, and reaches one instance of the service. */
  private trace = { id: "", instance: 0 };

  constructor(
    private readonly agent: Agent,
    seed: string,
    time: number,
    private readonly releaseAt: (time: number, instance: number) => Release,
    private readonly rescueTime: number,
  ) {
    this.random = new Random(seed);
    this.label = `c-${this.random.token(8).toLowerCase()}`;
    // Squaring makes the first accounts the busiest.
    this.account = agent.accounts[Math.floor(this.random.next() ** 2 * agent.accounts.length)] ?? "";
    this.user = `${this.account}/user-${this.random.between(1, USERS_PER_ACCOUNT)}`;
    this.moment = { time, turn: 0, luck: this.random.next() };
    const beta = agent.behindGateway ? "stripped" : "accepted";
    // Few characters a token, so that short made-up prompts cost what real ones do.
    this.api = new Simulator({ seed: `${seed}/api`, beta, charsPerToken: 0.12, organization: "org-demo" });
  }

  /** Each call must have been made before the next is asked for. */
  *calls(): Generator<Call, void> {
    yield* this.talk();
    if (!this.agent.titles) return;
    this.api.configure({ reply: () => ({ blocks: ["text"] }) });
    const messages = [{ role: "user", content: `Write a title for ${this.label}.` }];
    yield this.call({ model: "claude-haiku-5-5", max_tokens: 50, messages });
  }

  private *talk(): Generator<Call, void> {
    const { agent, moment, random } = this;
    const questions = random.pick([1, 2, 2, 2, 3, 3, 4]);
    while (++moment.turn <= questions) {
      this.trace = { id: Buffer.from(random.token(16)).toString("hex"), instance: random.next() };
      const attachment = moment.turn === 1 && agent.attachment ? [agent.attachment] : [];
      const question = { type: "text", text: `Question ${moment.turn} of ${this.label}.` };
      this.history.push({ role: "user", content: [...attachment, question] });
      for (let toolCalls = this.plannedToolCalls(); toolCalls >= 0; toolCalls--) {
        if (!(yield* this.step(toolCalls > 0))) return;
      }
      moment.time += random.between(20 * SECOND, 4 * MINUTE);
    }
  }

  private plannedToolCalls(): number {
    const { agent, moment, random } = this;
    if (moment.turn > 1) return random.pick([0, 0, 1, 2]);
    return moment.luck > 1 - (agent.longTasks ?? 0) ? random.between(6, 12) : random.pick([1, 1, 2]);
  }

  /** Tries until the model answers. Gives `false` when the user gives up. */
  private *step(callsTool: boolean): Generator<Call, boolean> {
    const recovers = this.random.chance(this.agent.recovers ?? 0);
    const interjected = this.mayInterject();
    for (let attempt = 0; attempt < ATTEMPTS_BEFORE_GIVING_UP; attempt++) {
      const reply = nextReply(this.agent, { callsTool, interjected }, this.random);
      this.api.configure({ reply: () => reply });
      yield this.call(this.request(reply.cut !== undefined), interjected);
      this.moment.time += this.random.between(15 * SECOND, 30 * SECOND);
      const { message, verdict } = this.api.last;
      if (message && !reply.cut) {
        this.remember(message);
        return true;
      }
      if (verdict.rejected && recovers) this.forgetThinking();
    }
    const untilRescue = this.rescueTime - this.moment.time;
    if (untilRescue <= 0 || untilRescue > RETURNS_WITHIN) return false;
    this.moment.time = this.rescueTime + this.random.between(5 * MINUTE, 3 * HOUR);
    return yield* this.step(callsTool);
  }

  /** Now and then the user speaks while a tool runs, and the message rides on its result. */
  private mayInterject(): boolean {
    const blocks = blocksOf(this.history.at(-1)?.content);
    if (blocks[0]?.type !== "tool_result" || !this.random.chance(this.agent.interjections ?? 0)) return false;
    this.history.splice(-1, 1, { role: "user", content: [...blocks, { type: "text", text: "Wait, why that file?" }] });
    return true;
  }

  /** Who makes the next call. */
  private sender(): { service: string; release: string; habits: Habit[] } {
    const { service, heir } = this.agent;
    const { name, habits = [] } = this.releaseAt(this.moment.time, this.trace.instance);
    if (!heir || this.moment.turn < heir.turn) return { service, release: name, habits };
    return { ...heir, habits: [...habits, ...(heir.habits ?? [])] };
  }

  private request(stream: boolean): MessageRequest {
    const { agent, moment } = this;
    const intended: MessageRequest = {
      model: agent.model,
      max_tokens: 16_000,
      stream,
      cache_control: { type: "ephemeral" },
      thinking: agent.thinking ?? { type: "adaptive" },
      system: [{ type: "text", text: `You are ${agent.service}, working for ${this.account}.` }],
      tools: agent.tools.map((tool) => ({ name: tool, input_schema: { type: "object" } })),
      messages: this.history,
    };
    return this.sender().habits.reduce((changed, habit) => habit(changed, moment), intended);
  }

  private call(request: MessageRequest, interjected = false): Call {
    const { agent, moment, account, user, trace } = this;
    const { service, release } = this.sender();
    const labels: CallLabels = {
      environment: agent.environment,
      service,
      release,
      account,
      user,
      conversation: this.label,
      traceId: trace.id,
      trigger: interjected ? "interjection" : undefined,
    };
    const betas = [
      ...(request.thinking?.block_binding ? [REPORTING_BETA] : []),
      ...(request.thinking?.display === "updates" ? [UPDATES_BETA] : []),
    ];
    const headers = betas.length > 0 ? { "anthropic-beta": betas.join(",") } : undefined;
    const url = `https://${agent.behindGateway ? "gateway" : "api"}.simulated.invalid/v1/messages`;
    const init = { method: "POST", headers, body: JSON.stringify(request) };
    return { time: moment.time, labels, rescues: moment.time >= this.rescueTime, url, init };
  }

  private remember({ content }: Message): void {
    this.history.push({ role: "assistant", content });
    const results = content
      .filter((block) => block.type === "tool_use")
      .map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: "Row. ".repeat(this.random.between(4, 40)) }));
    if (results.length > 0) this.history.push({ role: "user", content: results });
  }

  private forgetThinking(): void {
    this.history = this.history.map((turn) => ({
      ...turn,
      content: blocksOf(turn.content).filter((block) => !isThinking(block)),
    }));
  }
}
