import { byTimeThenId, type Call, hasRole, isBefore, isContinuation, ROLE } from "../calls/call";
import { isSigned } from "../calls/clues";
import { indexKey } from "../calls/known-calls";
import { appendedLines, linesOf } from "../calls/lines";
import type { Position, Summary } from "../calls/summary";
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
  /** The request's own messages before `start`, where those are left out. */
  skipped?: Summary;
}

/** How far back a call's bases are followed, for one whose history is built already. */
const MOST_BASES = 8;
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

  /** The histories of a call and its parent, without the prompt and the request that they share. */
  static async after(lineage: Lineage, parent: Call, call: Call, added: readonly Position[]): Promise<Histories> {
    const histories = new Histories(lineage);
    const start = Step.after(parent.request.messages);
    const shared = { setup: readSetup({ system: [], tools: [] }), start, whole: true, skipped: parent.request };
    const lines = added.map(({ message }) => message.line);
    histories.built.set(parent, { ...shared, request: start });
    histories.built.set(call, { ...shared, request: await histories.follow(start, lines, call) });
    return histories;
  }

  async of(call: Call): Promise<History> {
    const known = this.built.get(call);
    if (known) return known;
    if (this.building.size === 0 && this.taken.sinceMessages > MOST_HELD) this.forgetMessages(this.root.start);
    // A loop, since a thread can be longer than the stack is deep.
    const pending: [call: Call, previous?: Call][] = [];
    for (let next: Call | undefined = call; next && !this.built.has(next) && !this.building.has(next); ) {
      this.building.add(next);
      pending.push([next, isContinuation(next) ? await this.previousInThread(next) : undefined]);
      next = pending.at(-1)?.[1];
    }
    for (const [one, previous] of pending.reverse()) {
      this.built.set(one, await this.build(one, previous));
      this.building.delete(one);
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
    return this.lineage.clues.ofThread(key, previous_message_id);
  }

  private async previousInThread(call: Call): Promise<Call | undefined> {
    // A thread's history is all its calls.
    await this.lineage.between(undefined, { id: "", time: -Infinity });
    return this.lineage.makersOf(this.threadOf(call), call).at(-1);
  }

  /** A request that is built already and that this one only appends to, with the lines that it appends. */
  private shortcutTo(call: Call): [Step, string[]] | undefined {
    let added: string[] = [];
    for (let [later, bases] = [call, 0]; bases < MOST_BASES; bases++) {
      const base = this.lineage.known.get(later.lines.base);
      const messages = later.lines.difference?.messages;
      const appended = base && messages && !isContinuation(base) && appendedLines(messages, base);
      if (!appended) return undefined;
      [later, added] = [base, appended.concat(added)];
      const built = this.built.get(base);
      if (built) return [built.request, added];
    }
    return undefined;
  }

  private async build(call: Call, previous: Call | undefined): Promise<History> {
    const ownLines = (): Promise<string[]> => linesOf(this.lineage.known, call, "messages");
    const before = previous && this.built.get(previous);
    if (previous && before) {
      const start = await this.answered(previous);
      return { ...before, start, request: await this.follow(start, await ownLines(), call) };
    }
    const whole = !isContinuation(call);
    const start = whole ? this.root : this.unseenThread(this.threadOf(call));
    const [from, lines] = (whole && this.shortcutTo(call)) || [start, await ownLines()];
    return { setup: await this.setupOf(call), start, request: await this.follow(from, lines, call), whole };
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
  private unseenThread(clue: number): Step {
    const known = this.unseen.get(clue);
    if (known) return known;
    const step = new Step(new Content());
    step.end.previous = { ...step.end, id: `thread ${clue}`, step, index: 0, touches: false };
    this.unseen.set(clue, step);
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
    const { known, clues } = this.lineage;
    const clue = clues.ofCompaction(block);
    if (hasRole(call, clue, ROLE.made)) return [call];
    await known.seek([indexKey(clue, ROLE.made)], 0);
    // Two tell that a summary is no evidence, and the index may or may not list more.
    const makers = known.listed(clue, ROLE.made).filter((maker) => isSigned(clue) || isBefore(maker, call));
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
