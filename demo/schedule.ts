import { Random } from "@/simulator";
import { type Agent, DAY, HOUR, MINUTE, type Release, releaseAt } from "./agent";
import { AGENTS } from "./cast";
import { type Call, Conversation } from "./conversation";

const HISTORY_MS = 14 * DAY;
const BUSIEST_HOUR = 15;

export interface ScheduledCall extends Call {
  conversation: Conversation;
}

interface Running {
  next: ScheduledCall;
  calls: Generator<Call, void>;
}

function conversationsPerMinute(agent: Agent, release: Release, time: number): number {
  const dailyCycle = 1 + 0.6 * Math.cos((2 * Math.PI * (time - BUSIEST_HOUR * HOUR)) / DAY);
  return release.surge ?? (agent.conversationsPerDay * dailyCycle * MINUTE) / DAY;
}

/** Every call of the story in order of time, without end. Each must have been made before the next is asked for. */
export function* schedule(start: number): Generator<ScheduledCall, never> {
  const random = new Random("arrivals");
  const running: Running[] = [];
  const advance = (conversation: Conversation, calls: Running["calls"]): void => {
    const { value: call } = calls.next();
    if (!call) return;
    running.push({ next: { ...call, conversation }, calls });
    running.sort((a, b) => a.next.time - b.next.time);
  };
  // Arrivals are owed, not drawn, so that an hour of this little traffic is as even as a real service's.
  const arrivals = AGENTS.map((agent) => ({ agent, owed: random.next(), count: 0 }));
  for (let minute = start - HISTORY_MS; ; minute += MINUTE) {
    for (const arrival of arrivals) {
      const { agent } = arrival;
      arrival.owed += conversationsPerMinute(agent, releaseAt(agent, start - minute), minute);
      for (; arrival.owed >= 1; arrival.owed -= 0.6 + 0.8 * random.next()) {
        // Seeded by agent, so that the story is much the same at whatever hour the demo starts.
        const seed = `${agent.environment}/${agent.service}/${arrival.count++}`;
        const releaseThen = (time: number, instance: number): Release => releaseAt(agent, start - time, instance);
        const time = minute + random.between(0, MINUTE - 1);
        const conversation = new Conversation(agent, seed, time, releaseThen, start - (agent.rescueAge ?? -Infinity));
        advance(conversation, conversation.calls());
      }
    }
    while (running[0] && running[0].next.time < minute + MINUTE) {
      const { next, calls } = running.shift() as Running;
      yield next;
      advance(next.conversation, calls);
    }
  }
}
