import { invalidSignature, Refusal } from "./errors";
import type { Difference } from "./prefix-check";
import type { Settings } from "./settings";
import type { StaleBlock } from "./verdict";
import type { Turn } from "./wire";

function hint(difference: Difference): string {
  switch (difference.kind) {
    case "system_changed":
      return " The `system` prompt differs from the one this block was created with.";
    case "tools_changed":
      return " The `tools` list differs from the one this block was created with.";
    case "system_and_tools_changed":
      return " The `system` prompt and the `tools` list both differ from when this block was created.";
    case "content_changed":
      return ` Content before this block differs from when it was created, first at \`${difference.path}\`.`;
    case "content_missing":
      return ` Content that preceded this block when it was created is missing from this request, starting at \`${difference.path}\`.`;
    case "predecessor_missing":
      return " The `thinking` block that preceded this one when it was created is missing from this request.";
    case "unrecorded":
      return "";
  }
}

/** The error counts messages without the system-role ones, and neighbours of one role as one. */
function pathInError(path: string, messages: Turn[]): string {
  return path.replace(/\d+/, (index) => {
    const turns = messages.slice(0, Number(index) + 1).filter(({ role }) => role !== "system");
    return String(turns.filter(({ role }, at) => role !== turns[at - 1]?.role).length - 1);
  });
}

export function bindingRefusal({ path, difference }: StaleBlock, messages: Turn[], { hints }: Settings): Refusal {
  const advice = 'Remove the block, or set `thinking.block_binding.prefix_mismatch_behavior` to "drop_block".';
  const message = `${invalidSignature(pathInError(path, messages))}. The block is bound to a different conversation. ${advice}`;
  return new Refusal(hints ? message + hint(difference) : message);
}

export function mismatchHeader({ difference: { kind } }: StaleBlock): string {
  return kind === "system_changed" ? `kind=${kind}; pattern=system_rerendered` : `kind=${kind}`;
}
