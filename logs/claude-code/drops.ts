import { type Transformation, WIRE_LIMITS } from "@/sdk/event";
import { asNumber, asObject, type JsonObject } from "@/sdk/json";
import { wireText } from "@/sdk/text";
import { type LeftOut, type Place, refused, skipped } from "../record";

/** Claude Code's own `thinking_drop` lines, which stand in for a report that a response's lines lack. */
export class Drops {
  private readonly byRequest = new Map<string | undefined, { place: Place; blocksByReason: Map<string, number> }>();

  add({ requestId, newlyDropped }: JsonObject, place: Place): LeftOut | undefined {
    const id = wireText(requestId);
    if (id === undefined) return skipped("a thinking_drop line without a request id");
    const { blockCount, reason } = asObject(newlyDropped);
    const word = reason === "prefix_mismatch" ? "prefix_binding_mismatch" : (wireText(reason) ?? "unknown");
    const blocks = asNumber(blockCount) ?? 1;
    if (!Number.isInteger(blocks) || blocks < 0 || blocks > WIRE_LIMITS.entries) {
      return refused(`\`blockCount\` must be a whole number up to ${WIRE_LIMITS.entries}`);
    }
    const drop = this.byRequest.get(id) ?? { place, blocksByReason: new Map() };
    drop.blocksByReason.set(word, blocks);
    this.byRequest.set(id, drop);
    return undefined;
  }

  /** Gives a request's entries once. */
  take(requestId: string | undefined): Transformation[] | undefined {
    const drop = this.byRequest.get(requestId);
    this.byRequest.delete(requestId);
    return (
      drop &&
      [...drop.blocksByReason].flatMap(([reason, blocks]) => Array(blocks).fill({ type: "thinking_dropped", reason }))
    );
  }

  untaken(): Place[] {
    return [...this.byRequest.values()].map(({ place }) => place);
  }
}
