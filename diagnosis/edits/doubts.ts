/** Differences of which it is not established that the API minds them. Each is a break only if the API says so. */

import type { Block } from "../history/message";
import type { Setup, ToolExcuse } from "../history/setup";
import { type Placed, stepsTo } from "../history/tree";

/** An MCP server's tool listing has no letter of its own. */
const mayFollowListing = ({ step }: Placed): boolean =>
  stepsTo(step).some(
    ({ message }) => message.role === "assistant" && message.content.some(({ kind }) => kind === "other"),
  );

/** A toolset's fetched list that is pinned into `tools`, and a toolset that is deferred by its `default_config`. */
export function toolsetDoubt(made: Placed, now: Setup): ToolExcuse {
  return (before, after) => {
    if (!before || !after) return (before ?? after)?.defersTools === true;
    if (after.unpinned === before.digest || before.unpinned === after.digest) return true;
    // Without notes, any tool may be the toolset whose listing the history holds.
    return !now.noted && mayFollowListing(made);
  };
}

/** How much longer a result's canonical form is with `status: "failed"` than with `is_error: true`. */
const FAILED_EXTRA_CHARS = 1;

/** A tool result that says `status: "failed"` on one side and `is_error: true` on the other. */
export function failureDoubt(
  respelled: ReadonlyMap<string, string>,
  then: Setup,
  now: Setup,
): (made: Block, sent: Block) => boolean {
  // Without notes, the length is all that there is to go by.
  const mayBeRespelled = (failed: Block, other: Block, { noted }: Setup): boolean =>
    noted ? respelled.get(failed.digest) === other.digest : failed.size === (other.size ?? 0) + FAILED_EXTRA_CHARS;
  return (made, sent) =>
    made.kind === "tool_result" &&
    sent.kind === "tool_result" &&
    (mayBeRespelled(made, sent, then) || mayBeRespelled(sent, made, now));
}
