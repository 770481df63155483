import clsx from "clsx";
import type { ReactNode } from "react";
import type { SilentRun } from "@/domain/calls/silent-runs";
import { isAnswered, isFromPerson } from "@/domain/calls/steps";
import type { TimelineCall } from "@/domain/conversations/conversation";
import { deriveMetrics } from "@/domain/metrics/definitions";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { BlockShape } from "../call-parts/block-shape";
import { ThinkingBadges } from "../call-parts/thinking-badges";
import { VisibleBadge } from "../call-parts/visible-badge";
import { COLORS } from "../charts/colors";
import { Badge } from "../ui/badge";
import { formatClock, formatCompact, formatDuration, plural } from "../ui/format";
import { Term } from "../ui/term";
import { CallNotes, SilentRunNote } from "./call-notes";
import { PersonMessage } from "./person-message";

export const ROW_GRID =
  "grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-3 gap-y-1 px-4 xl:grid-cols-[5.5rem_minmax(0,1fr)_7rem_8.5rem_15rem]";
export const FIGURES_GRID = "col-start-2 flex flex-wrap gap-x-3 xl:col-start-5 xl:grid xl:grid-cols-3 xl:text-right";

const TOOL_TRIGGERS = new Map([
  ["tool", "Tool results"],
  ["mixed", "Tool results and text"],
]);

function accentOf({ finding, counts }: TimelineCall): string {
  if (finding) return COLORS.breaks;
  if (counts.prefix_rejected_calls || counts.failed_calls) return COLORS.rejected;
  return counts.swallowed_hidden_responses ? COLORS.hidden : "transparent";
}

function Figure({ name, value, named }: { name: string; value: string | undefined; named?: boolean }): ReactNode {
  return (
    <span className={clsx(value === undefined && "max-xl:hidden")}>
      {value !== undefined && <span className={named ? "text-muted xl:block" : "xl:sr-only"}>{name} </span>}
      {value}
    </span>
  );
}

interface TimelineRowProps {
  call: TimelineCall;
  number: number;
  /** The silent run that begins here, or reaches into the page here. */
  run?: SilentRun;
  /** The call that the address names. */
  current: boolean;
  /** Shows the names of its figures, where no heading of the list does. */
  named?: boolean;
  onOpen: () => void;
}

export function TimelineRow({ call, number, run, current, named, onOpen }: TimelineRowProps): ReactNode {
  const { content, counts, cache_read_input_tokens: read, cache_creation_input_tokens: written, duration_ms } = call;
  const answered = isAnswered(call);
  // A helper's prompt looks like a user turn, but nobody is known to have typed it or to read its answer.
  const isAside = call.helper;
  const input = isAside ? `Helper call to ${call.model}` : TOOL_TRIGGERS.get(call.trigger ?? "");
  const dropped = deriveMetrics(counts).dropped_blocks;
  return (
    <div
      aria-current={current || undefined}
      className={clsx(
        ROW_GRID,
        "border-t py-2",
        call.finding && "bg-breaks/6",
        current && "outline-2 outline-accent -outline-offset-2",
      )}
      style={{ boxShadow: `inset 3px 0 ${accentOf(call)}` }}
    >
      {isFromPerson(call) && !isAside && <PersonMessage call={call} />}
      <button type="button" className="flex h-6 items-center gap-2 text-xs tabular-nums" onClick={onOpen}>
        <span className="sr-only">Call </span>
        <span className="min-w-5 text-left text-muted">{number}</span>{" "}
        <span className="link">{formatClock(call.time, { seconds: true })}</span>
      </button>
      <div className="flex min-w-0 flex-col gap-1.5">
        <div className="flex min-h-6 flex-wrap items-center gap-x-2 gap-y-1 text-xs">
          {input && <span className="text-muted">{input} →</span>}
          {answered ? (
            <BlockShape content={content} thinking={{ type: call.thinking_type, display: call.thinking_display }} />
          ) : (
            <span className="font-medium text-danger">
              {call.status === 0 ? "Nothing came" : `Status ${call.status}`}
            </span>
          )}
          {call.stop_reason && <span className="wrap-anywhere text-muted">→ {call.stop_reason}</span>}
          {counts.undetermined_responses && (
            <span className="text-muted">
              <Term explanation={DESCRIPTIONS.undetermined_responses.meaning}>undetermined</Term>
            </span>
          )}
          {counts.empty_responses && <Badge tone="warning">Empty response</Badge>}
          {call.cut_off && <Badge tone="warning">Stream cut off</Badge>}
        </div>
        <CallNotes call={call} />
        {run && <SilentRunNote {...run} />}
      </div>
      {answered && !isAside && (
        <p className="col-start-2 text-xs leading-5 xl:col-start-3 xl:pt-0.5">
          <span className={clsx("text-muted", named ? "xl:block" : "xl:sr-only")}>Could see: </span>
          <VisibleBadge call={call} />
        </p>
      )}
      <div className="col-start-2 text-xs leading-5 xl:col-start-4 xl:pt-0.5">
        <ThinkingBadges call={call} />
        {dropped > 0 && <p className="text-muted">{plural(dropped, "block")} dropped</p>}
      </div>
      <div className={clsx(FIGURES_GRID, "text-xs tabular-nums leading-6 max-xl:text-muted")}>
        <Figure named={named} name="Cache read" value={read === undefined ? undefined : formatCompact(read)} />
        <Figure named={named} name="Cache write" value={written === undefined ? undefined : formatCompact(written)} />
        <Figure named={named} name="Took" value={duration_ms === undefined ? undefined : formatDuration(duration_ms)} />
      </div>
    </div>
  );
}
