import type { Role } from "@/sdk/outline/format";
import { type Block, isThinking, type Message, pathOf, readMessage } from "./message";
import { Referred } from "./referred";
import type { Setup } from "./setup";

/**
 * Histories as a tree: requests that begin alike share their first nodes. So a conversation takes linear room,
 * and two prefixes are equal exactly when they are the same node.
 */
abstract class Branching<Key, Child> {
  private firstKey?: Key;
  private first?: Child;
  private others?: Map<Key, Child>;

  protected child(key: Key): Child | undefined {
    return this.firstKey === key ? this.first : this.others?.get(key);
  }

  protected adopt(key: Key, child: Child): Child {
    if (this.first === undefined) [this.firstKey, this.first] = [key, child];
    else this.others = (this.others ?? new Map<Key, Child>()).set(key, child);
    return child;
  }
}

/** A run of content blocks, without thinking and regardless of where messages divide. */
export class Content extends Branching<string, Content> {
  readonly length: number;

  constructor(
    readonly parent?: Content,
    readonly role?: Role,
    readonly block?: Block,
  ) {
    super();
    this.length = parent ? parent.length + 1 : 0;
  }

  followedBy(role: Role, block: Block): Content {
    const key = role[0] + block.digest;
    return this.child(key) ?? this.adopt(key, new Content(this, role, block));
  }

  startsWith(prefix: Content): boolean {
    let content: Content | undefined = this;
    while (content && content.length > prefix.length) content = content.parent;
    return content === prefix;
  }
}

/**
 * Tells whether two runs are equal, but for blocks that `alike` takes for one. It remembers each answer, so that the
 * prefixes of one history, shortest first, cost no more than the history.
 */
export function createLikenessTest(): (made: Content, sent: Content, alike: Likeness) => boolean {
  const answers = new Map<Content, { made: Content; isLike: boolean }>();
  function compare(made: Content, sent: Content, alike: Likeness): boolean {
    let [own, others]: (Content | undefined)[] = [made, sent];
    for (; own !== others; [own, others] = [own.parent, others.parent]) {
      if (!own?.block || !others?.block || own.role !== others.role) return false;
      const answer = answers.get(others);
      if (answer?.made === own) return answer.isLike;
      if (own.block.digest !== others.block.digest && !alike(own.block, others.block)) return false;
    }
    return true;
  }
  return (made, sent, alike) => {
    const isLike = made.length === sent.length && compare(made, sent, alike);
    answers.set(sent, { made, isLike });
    return isLike;
  };
}

type Likeness = (made: Block, sent: Block) => boolean;

export const compactionId = (block: Block): string => block.id ?? block.digest;
export const cutId = (cut: Cut | undefined): string | undefined => cut && compactionId(cut.block);

/** A compaction block: nothing before it is checked. */
export interface Cut {
  step: Step;
  block: Block;
  /** Whether the call that made it was seen. */
  known: boolean;
  /** For on-demand compaction, the content that it stands for. */
  replaces?: Content;
  /** And the setup and the last role of the request that it summarises. */
  summarised?: { setup: Setup; lastRole: Role };
}

/** What stands before some point in a history. */
export interface Prefix {
  content: Content;
  /** The nearest thinking block. */
  previous?: Placed;
  cut?: Cut;
  referred: Referred;
}

/** A thinking block at its place in a history. */
export interface Placed extends Prefix {
  id: string;
  step: Step;
  /** Its index in its message. */
  index: number;
  /** Whether `previous` stands directly before it. */
  touches: boolean;
}

/** What the call that made a compaction block tells of it. */
export type CutOrigin = Pick<Cut, "known" | "replaces" | "summarised">;

const NO_MESSAGE = readMessage("");

/** A history up to the end of one message. */
export class Step extends Branching<string, Step> {
  readonly thinking: Placed[] = [];

  constructor(
    readonly start: Content,
    readonly end: Prefix = { content: start, previous: undefined, cut: undefined, referred: new Referred() },
    readonly parent?: Step,
    readonly message: Message = NO_MESSAGE,
    readonly index: number = parent ? parent.index + 1 : -1,
  ) {
    super();
  }

  /** Stands for so many messages that are not looked at. */
  static after(messages: number): Step {
    return new Step(new Content(), undefined, undefined, undefined, messages - 1);
  }

  next(key: string): Step | undefined {
    return this.child(key);
  }

  /** `origin` is that of the message's last compaction block, if it has one. */
  extend(key: string, message: Message, origin?: CutOrigin): Step {
    const end = { ...this.end };
    const step = new Step(this.start, end, this, message);
    for (const block of message.blocks) {
      if (isThinking(block)) {
        const { content, previous, cut, referred } = end;
        const touches = previous?.step === step && previous.index === block.index - 1;
        end.previous = { id: block.digest, step, index: block.index, touches, content, previous, cut, referred };
        step.thinking.push(end.previous);
      } else if (block.kind === "compaction") {
        end.cut = { step, block, known: false, ...(block === message.cut && origin) };
        end.content = end.cut.replaces ?? this.start.followedBy("assistant", block);
        end.previous = undefined;
        end.referred = new Referred();
      } else end.content = end.content.followedBy(message.role, block);
      for (const name of block.refers) end.referred = end.referred.with(name);
    }
    return this.adopt(key, step);
  }
}

/** The thinking blocks of a prefix, oldest first. */
export function thinkingIn({ previous }: Prefix): Placed[] {
  const blocks: Placed[] = [];
  for (let placed = previous; placed; placed = placed.previous) blocks.push(placed);
  return blocks.reverse();
}

/** The messages up to `last`, oldest first, from the one that holds `cut`. */
export function stepsTo(last: Step, cut?: Cut): Step[] {
  const steps: Step[] = [];
  for (let step = last; step.parent; step = step.parent) {
    steps.push(step);
    if (step === cut?.step) break;
  }
  return steps.reverse();
}

/** A content block at its place in a history. */
export interface Item {
  key: string;
  block: Block;
  step: Step;
}

/** The content that the prefix check compares for a thinking block, oldest first. */
export function itemsBefore(placed: Placed): Item[] {
  const items: Item[] = [];
  for (const step of stepsTo(placed.step, placed.cut)) {
    for (const block of step.message.content) {
      if (step === placed.cut?.step && block.index < placed.cut.block.index) continue;
      if (step === placed.step && block.index > placed.index) break;
      items.push({ key: step.message.role[0] + block.digest, block, step });
    }
  }
  return items;
}

export const pathOfItem = ({ step, block }: Item): string => pathOf(step.index, block.index);
