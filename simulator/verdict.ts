import type { Ledger, Origin } from "./ledger";
import { canRead, modelFacts } from "./models";
import { checksPrefix } from "./platforms";
import { checkPrefix, type Difference } from "./prefix-check";
import type { Prompt } from "./prompt";
import type { Settings } from "./settings";
import { type Entry, isThinking, type Thinking } from "./wire";

const PREFIX = "prefix_binding_mismatch";

export interface StaleBlock {
  path: string;
  signature: string;
  difference: Difference;
}

export interface ApiVerdict {
  /** Every block whose prefix changed, whether or not the model checks. Each model may have its own `system` and `tools`. */
  stale: StaleBlock[];
  /** What `input_transformations` holds, or would hold with the beta. */
  entries: Entry[];
  /** The block for which the request gets the binding 400. */
  rejected?: StaleBlock;
  /** The signatures of the blocks that the model does not see. */
  dropped: string[];
}

function otherReason(origin: Origin | undefined, model: string, settings: Settings): string | undefined {
  if (!origin) return undefined;
  if (origin.organization !== settings.organization) return "organization_binding_mismatch";
  if (origin.endUser !== settings.endUser) return "end_user_binding_mismatch";
  return canRead(model, origin.model) ? undefined : "model_binding_mismatch";
}

export function judge(
  prompt: Prompt,
  { model, thinking }: { model: string; thinking?: Thinking },
  ledger: Ledger,
  settings: Settings,
): ApiVerdict {
  const { platform, newAccount } = settings;
  const unset = newAccount || modelFacts(model).stale === "error" ? "error" : "allow";
  const binding = thinking?.block_binding;
  const behavior = binding?.prefix_mismatch_behavior ?? binding?.mismatch_behavior ?? unset;
  const verdict: ApiVerdict = { stale: [], entries: [], dropped: [] };
  let dropReason: string | undefined;
  for (const block of prompt.signed) {
    const { path, signature } = block;
    const origin = ledger.origins.get(signature);
    const maker = origin?.model ?? model;
    // A model that cannot read a block never checks it, and one that does not check records no prefix.
    const checked = checksPrefix(maker, platform) && checksPrefix(model, platform) && canRead(model, maker);
    const difference = origin && checkPrefix(block, prompt, ledger, checked || maker === model);
    const stale = difference && { path, signature, difference };
    if (stale) verdict.stale.push(stale);
    const seen = checked ? stale : undefined;
    const takenAlong = block.followsThinking && isThinking(block.block) ? dropReason : undefined;
    dropReason = otherReason(origin, model, settings) ?? (seen && behavior === "drop_block" ? PREFIX : takenAlong);
    if (dropReason) {
      verdict.entries.push({ type: "thinking_dropped", path, reason: dropReason });
      verdict.dropped.push(signature);
    } else if (seen && behavior === "allow") {
      verdict.entries.push({ type: "thinking_mismatch_allowed", path, reason: PREFIX });
    } else if (seen && behavior === "error") verdict.rejected ??= seen;
  }
  return verdict;
}
