import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import {
  type Block,
  isToolCall,
  type ProgressUpdate,
  progressUpdates,
  type ThinkingMode,
} from "@/domain/calls/progress-updates";
import { formatCount, plural } from "../ui/format";

interface BlockShapeProps {
  content: readonly Block[];
  thinking?: ThinkingMode | null;
  /** Blocks past this many are counted, not drawn, except for an update and its tool call. */
  most?: number;
  /** Adds each block's length, and how sure an update is. */
  detailed?: boolean;
}

function describe(block: Block, update: ProgressUpdate | undefined): { name: string; look: string } {
  if (update && update.certainty !== "undetermined") {
    return update.hasText
      ? { name: "summarised update", look: "border-summarised bg-summarised/15" }
      : { name: "hidden update", look: "border-hidden bg-hidden/15" };
  }
  if (isToolCall(block)) return { name: block.name ?? block.type, look: "border-line-strong" };
  return {
    name: block.type,
    look: block.type.endsWith("thinking") ? "border-dashed border-line-strong text-muted" : "bg-subtle",
  };
}

/** A response's blocks in order, with its progress updates marked. */
export function BlockShape({ content, thinking, most = 6, detailed }: BlockShapeProps): ReactNode {
  if (content.length === 0) return <span className="text-muted">no blocks</span>;
  const updates = new Map(progressUpdates(content, thinking ?? {}).map((update) => [update.index, update]));
  const isUpdate = (index: number): boolean => (updates.get(index)?.certainty ?? "undetermined") !== "undetermined";
  const drawn = [...content.entries()].filter(([index]) => index < most || isUpdate(index) || isUpdate(index - 1));
  return (
    <ol aria-label="Response blocks" className="flex flex-wrap items-center gap-1 text-xs">
      {drawn.map(([index, block], place) => {
        const folded = (drawn[place + 1]?.[0] ?? content.length) - index - 1;
        const update = updates.get(index);
        const { name, look } = describe(block, update);
        const facts = [block.chars !== undefined && plural(block.chars, "char"), update?.certainty]
          .filter(Boolean)
          .join(", ");
        return (
          <Fragment key={index}>
            <li
              title={facts || block.type}
              className={clsx("truncate rounded border px-1.5 py-px", detailed ? "max-w-72" : "max-w-36", look)}
            >
              {name}
              {detailed && facts && <span className="text-muted"> · {facts}</span>}
            </li>
            {folded > 0 && <li className="text-muted">+{formatCount(folded)}</li>}
          </Fragment>
        );
      })}
    </ol>
  );
}
