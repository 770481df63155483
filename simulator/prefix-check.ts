import type { Ledger } from "./ledger";
import { type Item, type Prompt, referredTools, type Signed } from "./prompt";
import { isThinking } from "./wire";

export type Difference =
  | { kind: "system_changed" | "tools_changed" | "system_and_tools_changed" | "predecessor_missing" | "unrecorded" }
  | { kind: "content_changed" | "content_missing"; path: string };

function sameTools(then: Prompt, now: Prompt, itemsThen: Item[]): boolean {
  let referred: Set<unknown> | undefined;
  return [...then.tools.keys(), ...now.tools.keys()].every((name) => {
    const [before, after] = [then.tools.get(name), now.tools.get(name)];
    const samePins = !before?.pinned || !after?.pinned || before.pinned === after.pinned;
    if (before?.text === after?.text && samePins) return true;
    referred ??= referredTools(itemsThen.map((item) => item.block));
    return before?.deferred !== false && after?.deferred !== false && !referred.has(name);
  });
}

/** The items that an on-demand compaction block stands for, if the turns kept behind it stay valid. */
function summarisedBy([block, firstKept]: Item[], made: Prompt, ledger: Ledger): Item[] | undefined {
  const summary = ledger.summaries.get(block?.block.encrypted_content);
  if (!summary?.preservesThinking) return undefined;
  const { prompt, lastRole } = summary;
  const joinsWell = firstKept?.role !== "system" && (firstKept?.role ?? "assistant") !== lastRole;
  return joinsWell && prompt.system === made.system && sameTools(made, prompt, prompt.items) ? prompt.items : undefined;
}

function sameItems(then: Item[], now: Item[], made: Prompt, ledger: Ledger): boolean {
  if (then.length === now.length && then.every((item, index) => item.text === now[index]?.text)) return true;
  const summarised = summarisedBy(now, made, ledger);
  return summarised !== undefined && sameItems(then, [...summarised, ...now.slice(1)], made, ledger);
}

function contentDifference(then: Item[], now: Item[], block: Signed): Difference {
  const index = then.findIndex((item, at) => item.text !== now[at]?.text);
  const [lost, found] = [then[index], now[index < 0 ? then.length : index]];
  if (lost && now.length < then.length) {
    return { kind: "content_missing", path: lost.path.replace(/\.content\.\d+$/, "") };
  }
  return { kind: "content_changed", path: found?.path ?? block.path };
}

/** Whether the thinking sent is the thinking of the time, less its oldest blocks and those that the API dropped. */
function unbroken(then: string[], now: string[], dropped: Set<string>): boolean {
  let unmatched = now.length;
  for (const signature of then.toReversed()) {
    if (unmatched === 0) break;
    if (signature === now[unmatched - 1]) unmatched--;
    else if (!dropped.has(signature)) return false;
  }
  return unmatched === 0;
}

/** Whether the oldest thinking sent was made touching a block that is now left out, though the API never dropped it. */
function opensInsidePair(made: Prompt, oldestSent: string | undefined, dropped: Set<string>): boolean {
  const oldest = made.signed.find(({ signature }) => signature === oldestSent);
  const neighbour = oldest?.followsThinking ? made.thinking[oldest.thinkingBefore - 1] : undefined;
  return neighbour !== undefined && !dropped.has(neighbour);
}

function setupDifference(made: Prompt, prompt: Prompt, itemsThen: Item[]): Difference | undefined {
  const toolsChanged = !sameTools(made, prompt, itemsThen);
  if (made.system !== prompt.system) return { kind: toolsChanged ? "system_and_tools_changed" : "system_changed" };
  return toolsChanged ? { kind: "tools_changed" } : undefined;
}

/** How what precedes a block differs from what preceded it when it was made. `withSetup` includes `system` and `tools`. */
export function checkPrefix(block: Signed, prompt: Prompt, ledger: Ledger, withSetup: boolean): Difference | undefined {
  const made = ledger.origins.get(block.signature)?.made;
  if (!made) return { kind: "unrecorded" };
  const then = made.prompt.items.slice(0, made.place.itemsBefore);
  const now = prompt.items.slice(0, block.itemsBefore);
  const setup = withSetup ? setupDifference(made.prompt, prompt, then) : undefined;
  if (setup) return setup;
  if (!sameItems(then, now, made.prompt, ledger)) return contentDifference(then, now, block);
  const thinkingThen = made.prompt.thinking.slice(0, made.place.thinkingBefore);
  const thinkingNow = prompt.thinking.slice(0, block.thinkingBefore);
  const hasGap =
    !unbroken(thinkingThen, thinkingNow, ledger.dropped) ||
    (isThinking(block.block) && opensInsidePair(made.prompt, thinkingNow[0] ?? block.signature, ledger.dropped));
  return hasGap ? { kind: "predecessor_missing" } : undefined;
}
