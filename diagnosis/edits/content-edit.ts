import type { Cause } from "@/domain/causes/causes";
import type { Edit, LocatedEdit } from "../finding";
import { type Block, pathOf } from "../history/message";
import { type Item, type Placed, pathOfItem, type Step } from "../history/tree";
import { type Hunk, hunksBetween } from "./hunks";

/** One block that is gone, new, or changed from `before` to `after`. */
interface BlockChange {
  before?: Block;
  after?: Block;
  inFirstMessage: boolean;
}

function lostMedia({ kind, media }: Block, after: Block | undefined): boolean {
  return kind === "image" || kind === "document" || media.some((digest) => !after?.media.includes(digest));
}

function blockCause({ before, after, inFirstMessage }: BlockChange): Cause {
  if (before && lostMedia(before, after)) return "media_stripped";
  if (before?.kind === "tool_result" || before?.kind === "server_tool_result") return "tool_results_rewritten";
  if (before?.kind === "tool_use" || before?.kind === "server_tool_use") return "tool_use_rewritten";
  if (inFirstMessage) return "first_message_rewritten";
  if (!after) return "history_block_stripped";
  return before ? "text_rewritten" : "block_inserted";
}

function changeOfLength(before: Block, after: Block): Edit["change"] {
  if (before.kind !== after.kind || before.size === undefined || after.size === undefined) return undefined;
  if (before.size === after.size) return "same length";
  return after.size > before.size ? "longer" : "shorter";
}

/** The content before a thinking block. The position after the last item stands for the block itself. */
export interface Side {
  items: Item[];
  placed: Placed;
}

const stepAt = ({ items, placed }: Side, at: number): Step => items[at]?.step ?? placed.step;
const opensMessage = (side: Side, at: number): boolean => at === 0 || stepAt(side, at) !== stepAt(side, at - 1);
const countMessages = (items: Item[]): number => new Set(items.map((item) => item.step)).size;

/** Names the earliest difference between the content that a block was made under and that which precedes it now. */
class ContentComparison {
  constructor(
    private readonly before: Side,
    private readonly after: Side,
    private readonly isSent: (thinkingId: string) => boolean,
  ) {}

  earliestEdit(): LocatedEdit | undefined {
    const keys = ({ items }: Side): string[] => items.map((item) => item.key);
    const [first, second] = hunksBetween(keys(this.before), keys(this.after));
    if (!first) return undefined;
    const edit = this.cutOut(first) ?? this.summary(first, second) ?? this.blockEdit(first);
    return { ...edit, distance: this.before.items.length - first.from.before };
  }

  /** Whether the run holds a whole assistant message, gone with its thinking, and something from the other side. */
  private holdsTurn(from: number, to: number): boolean {
    const steps = new Set(this.before.items.slice(from, to).map((item) => item.step));
    if (![...steps].some((step) => step.message.role !== "assistant")) return false;
    if (!opensMessage(this.before, from)) steps.delete(stepAt(this.before, from));
    steps.delete(stepAt(this.before, to));
    return [...steps].some(
      (step) => step.message.role === "assistant" && !step.thinking.some(({ id }) => this.isSent(id)),
    );
  }

  /** The last message that lies wholly in the run, yet whose thinking is still sent. Gives its first item. */
  private lastKeptTurn(from: number, to: number): number | undefined {
    for (let at = to - 1; at >= from; at--) {
      const step = stepAt(this.before, at);
      const isWhole = opensMessage(this.before, at) && step !== stepAt(this.before, to);
      if (isWhole && step.thinking.some(({ id }) => this.isSent(id))) return at;
    }
    return undefined;
  }

  private cutOut({ from, to }: Hunk): Edit | undefined {
    if (to.after > from.after) return undefined;
    const { items } = this.before;
    const length = to.before - from.before;
    // Where blocks repeat, the same loss can be read as lying further up.
    let earliest = from.before;
    while (earliest > 0 && items[earliest - 1]?.key === items[earliest - 1 + length]?.key) earliest--;

    const wholeFirstMessage = stepAt(this.before, 0).index === 0 && stepAt(this.before, length).index > 0;
    if (earliest === 0 && wholeFirstMessage && this.lastKeptTurn(0, length) === undefined) {
      return { cause: "rolling_truncation", path: pathOf(0, 0) };
    }
    // Turns with the same words differ by their thinking: the loss lies above those that still have theirs.
    let latest = from.before;
    for (;;) {
      const kept = this.lastKeptTurn(latest, latest + length);
      if (kept === undefined || kept - length < earliest) break;
      latest = kept - length;
    }
    for (let start = latest; start >= Math.max(earliest, 1); start--) {
      if (!opensMessage(this.before, start)) continue;
      if (!this.holdsTurn(start, start + length)) break;
      return { cause: "tail_kept", path: this.placeOfRemoved(start, from.after - (from.before - start)) };
    }
    return undefined;
  }

  private summary({ from, to }: Hunk, next: Hunk | undefined): Edit | undefined {
    const added = this.after.items.slice(from.after, to.after);
    if (!added[0]) return undefined;
    const removed = this.before.items.slice(from.before, to.before);
    const shorter = (gone: Item[], come: Item[]): boolean => countMessages(come) < countMessages(gone);
    const replaced = this.holdsTurn(from.before, to.before) && shorter(removed, added);
    // A renewed summary is often followed by the same acknowledgement as the last one.
    const renewed =
      next !== undefined &&
      added[0].block.kind === "text" &&
      removed.every((item) => item.block.kind === "text") &&
      countMessages(this.before.items.slice(to.before, next.from.before)) <= 1 &&
      next.to.after === next.from.after &&
      this.holdsTurn(next.from.before, next.to.before);
    return replaced || renewed ? { cause: "compaction_summary", path: pathOfItem(added[0]) } : undefined;
  }

  private blockEdit({ from, to }: Hunk): Edit {
    const removed = this.before.items.slice(from.before, to.before);
    const added = this.after.items.slice(from.after, to.after);
    // While the messages are in place, a block is only sought in its own.
    const inPlace = countMessages(removed) === countMessages(added);
    const holds = (items: Item[], sought: Item | undefined): boolean =>
      items.some((item) => item.key === sought?.key && (!inPlace || item.step === items[0]?.step));
    const [oldRemains, newWasThere] = [holds(added, removed[0]), holds(removed, added[0])];
    const [oldOpens, newOpens] = [opensMessage(this.before, from.before), opensMessage(this.after, from.after)];

    let [old, fresh] = [removed[0], added[0]];
    if (old && fresh && oldOpens !== newOpens) [old, fresh] = newOpens ? [old, undefined] : [undefined, fresh];
    else if (old && fresh && oldRemains !== newWasThere)
      [old, fresh] = newWasThere ? [old, undefined] : [undefined, fresh];

    const wholeMessage = (side: Side, item: Item | undefined, start: number, end: number): boolean =>
      opensMessage(side, start) && stepAt(side, end) !== item?.step;
    const movesMessages = old
      ? !fresh && wholeMessage(this.before, old, from.before, to.before)
      : wholeMessage(this.after, fresh, from.after, to.after);
    const inFirstMessage = (old ?? fresh)?.step.index === 0 && !movesMessages;
    // A field such as `clear_at` is not a block, so a change to it is reported at the message that has it.
    if ((old ?? fresh)?.block.kind === "message_settings") {
      const message = fresh?.block.kind === "message_settings" ? fresh : this.after.items[from.after - 1];
      const cause = inFirstMessage ? "first_message_rewritten" : "text_rewritten";
      return { cause, path: pathOf(message?.step.index ?? 0, 0) };
    }
    const cause: Cause = blockCause({ before: old?.block, after: fresh?.block, inFirstMessage });
    if (!fresh) return { cause, path: this.placeOfRemoved(from.before, from.after), change: "gone" };
    return { cause, path: pathOfItem(fresh), change: old && changeOfLength(old.block, fresh.block) };
  }

  /** Where the item at `was` would stand now, given that it would come before the item at `is`. */
  private placeOfRemoved(was: number, is: number): string {
    const { step, block } = this.before.items[was] as Item;
    const [oldNeighbour, newNeighbour] = [this.before.items[was - 1], this.after.items[is - 1]];
    if (oldNeighbour?.step === step && newNeighbour) {
      const between = step.thinking.filter(
        ({ id, index }) => index > oldNeighbour.block.index && index < block.index && this.isSent(id),
      );
      return pathOf(newNeighbour.step.index, newNeighbour.block.index + 1 + between.length);
    }
    const message = step.index + (newNeighbour?.step.index ?? 0) - (oldNeighbour?.step.index ?? 0);
    const leading = step.thinking.filter(({ id, index }) => index < block.index && this.isSent(id));
    return pathOf(message, leading.length);
  }
}

export function contentEdit(before: Side, after: Side, isSent: (id: string) => boolean): LocatedEdit | undefined {
  return new ContentComparison(before, after, isSent).earliestEdit();
}
