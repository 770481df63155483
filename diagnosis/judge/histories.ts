import { byTimeThenId, type Call, hasRole, isBefore, isContinuation, ROLE } from "../calls/call";
import { indexKey } from "../calls/known-calls";
import { appendedLines, baseOf, differenceOf, linesOf } from "../calls/lines";
import type { Block } from "../history/message";
import { readSetup, type Setup } from "../history/setup";
import { Content, type CutOrigin, Step } from "../history/tree";
import type { Lineage } from "./lineage";

/** All that the model was given on one call, with what a thread held for it. */
export interface History {
  setup: Setup;
  /** Where the request's own messages begin. */
  start: Step;
  request: Step;
  /** False for a thread of which an earlier call was never seen. */
  whole: boolean;
}

/** A call whose history goes on from an earlier one's: from its answer in a thread, and else from its request. */
interface Sequel {
  call: Call;
  earlier?: Call;
  /** Absent where the whole request must be read. */
  added?: string[];
}

/** A conversation whose beginning changes on every turn shares no messages, and would fill any memory. */
const MOST_HELD = 100_000;

/** Builds the histories of a lineage's calls as one tree, with the same result in whichever order they are asked for. */
export class Histories {
  /** How many messages, blocks and tools were taken in since the messages were last forgotten, and since all was. */
  private readonly taken = { sinceMessages: 0, sinceAll: 0 };
  private root = new Step(new Content());
  private readonly setups = new Map<string, Setup>();
  private readonly unseen = new Map<number, Step>();
  private readonly built = new Map<Call, History>();
  private readonly building = new Set<Call>();

  constructor(private readonly lineage: Lineage) {}

  async of(call: Call): Promise<History> {
    const known = this.built.get(call);
    if (known) return known;
    if (this.building.size === 0 && this.taken.sinceMessages > MOST_HELD) this.forgetMessages(this.root.start);
    // A loop, since a conversation can be longer than the stack is deep.
    const pending: Sequel[] = [];
    for (let next: Call | undefined = call; next && !this.built.has(next) && !this.building.has(next); ) {
      this.building.add(next);
      pending.push(await this.sequelOf(next));
      next = pending.at(-1)?.earlier;
    }
    for (const sequel of pending.reverse()) {
      this.built.set(sequel.call, await this.build(sequel));
      this.building.delete(sequel.call);
    }
    return this.built.get(call) as History;
  }

  /** The history with the call's response after it. */
  async answered(call: Call): Promise<Step> {
    const { request } = await this.of(call);
    return call.response === undefined ? request : this.follow(request, [call.response], call);
  }

  /** Frees memory. A history from before cannot be compared with one from after. */
  shrink(): void {
    if (this.taken.sinceAll <= MOST_HELD) return;
    this.forgetMessages(new Content());
    this.unseen.clear();
    this.setups.clear();
    this.taken.sinceAll = 0;
  }

  private forgetMessages(start: Content): void {
    this.root = new Step(start);
    this.built.clear();
    this.taken.sinceMessages = 0;
  }

  private take(count: number): void {
    this.taken.sinceMessages += count;
    this.taken.sinceAll += count;
  }

  private threadOf({ key, previous_message_id = "" }: Call): number {
    return this.lineage.anchors.ofThread(key, previous_message_id);
  }

  private async sequelOf(call: Call): Promise<Sequel> {
    const { known } = this.lineage;
    if (isContinuation(call)) {
      // A thread's history is all its calls.
      await this.lineage.between(undefined, { id: "", time: -Infinity });
      return { call, earlier: this.lineage.makersOf(this.threadOf(call), call).at(-1) };
    }
    if (!call.lines.base) return { call };
    const earlier = known.get(call.lines.base) ?? (await baseOf(known, call));
    const { messages } = call.lines.difference ?? (await differenceOf(known, call));
    const added = isContinuation(earlier) ? undefined : appendedLines(messages, earlier);
    return added ? { call, earlier, added } : { call };
  }

  private async build({ call, earlier, added }: Sequel): Promise<History> {
    const before = earlier && this.built.get(earlier);
    const ownLines = (): Promise<string[]> => linesOf(this.lineage.known, call, "messages");
    if (earlier && before && isContinuation(call)) {
      const start = await this.answered(earlier);
      return { ...before, start, request: await this.follow(start, await ownLines(), call) };
    }
    const setup = await this.setupOf(call);
    if (before && added) {
      return { ...before, setup, request: await this.follow(before.request, added, call) };
    }
    const start = isContinuation(call) ? this.unseenThread(this.threadOf(call)) : this.root;
    return { setup, start, request: await this.follow(start, await ownLines(), call), whole: start === this.root };
  }

  private async setupOf(call: Call): Promise<Setup> {
    const { known } = this.lineage;
    const key = `${call.setup.system} ${call.setup.tools} ${call.noted} ${call.source.model}`;
    const shared = this.setups.get(key);
    if (shared) return shared;
    const [system, tools] = [await linesOf(known, call, "system"), await linesOf(known, call, "tools")];
    const notes = call.noted ? await linesOf(known, call, "notes") : undefined;
    const setup = readSetup({ system, tools, notes }, call.source.model);
    this.take(system.length + tools.length);
    this.setups.set(key, setup);
    return setup;
  }

  /** One stand-in block represents the thinking in the part of a thread that was never seen. */
  private unseenThread(anchor: number): Step {
    const known = this.unseen.get(anchor);
    if (known) return known;
    const step = new Step(new Content());
    step.end.previous = { ...step.end, id: `thread ${anchor}`, step, index: 0, touches: false };
    this.unseen.set(anchor, step);
    return step;
  }

  private async follow(start: Step, lines: readonly string[], call: Call): Promise<Step> {
    let step = start;
    for (const line of lines) {
      const known = step.next(line);
      if (known) {
        step = known;
        continue;
      }
      const message = this.lineage.known.read(line);
      this.take(1 + message.written.length);
      if (!message.cut) step = step.extend(line, message);
      else {
        // What a compaction block stands for depends on who made it, so that is part of its place in the tree.
        const makers = await this.makersOfCut(message.cut, call);
        const key = `${line} ${makers.map(({ ref }) => ref)}`;
        const origin = step.next(key) ? undefined : await this.cutOrigin(message.cut, makers);
        step = step.next(key) ?? step.extend(key, message, origin);
      }
    }
    return step;
  }

  /** They may be of another lineage, as when only a first message was summarised. */
  private async makersOfCut(block: Block, call: Call): Promise<Call[]> {
    const { known, anchors } = this.lineage;
    const anchor = anchors.ofCompaction(block);
    if (hasRole(call, anchor, ROLE.made)) return [call];
    await known.seek([indexKey(anchor, ROLE.made)], 0);
    // Two tell that a summary is no evidence, and the index may or may not list more.
    const makers = known.listed(anchor, ROLE.made).filter((maker) => isBefore(maker, call));
    return makers.sort(byTimeThenId).slice(0, 2);
  }

  private async cutOrigin(block: Block, makers: Call[]): Promise<CutOrigin> {
    const maker = makers.find(({ compaction }) => compaction);
    if (!maker) return { known: makers.length > 0 };
    // Without a signature, equal summaries may stand for different messages.
    const isAmbiguous = makers.length > 1 && block.id === undefined;
    if (isAmbiguous || this.building.has(maker)) return { known: false };
    const { request, setup, whole } = await this.of(maker);
    if (!whole) return { known: false };
    return { known: true, replaces: request.end.content, summarised: { setup, lastRole: request.message.role } };
  }
}
