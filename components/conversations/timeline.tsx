"use client";

import clsx from "clsx";
import { type ReactNode, useCallback } from "react";
import { isAnswered } from "@/domain/calls/steps";
import type { CallKey } from "@/domain/causes/report";
import type { ConversationDetail, TimelineCall } from "@/domain/conversations/conversation";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { formatDay, zoneName } from "../ui/format";
import { FIGURES_GRID, ROW_GRID, TimelineRow } from "./timeline-row";

/** What differs at each turn from the one before: the day, the service and release, and the model. */
function transitions(calls: readonly TimelineCall[], previousModel: string | null): string[] {
  let turn: TimelineCall | undefined;
  return calls.map((call, index) => {
    const [before, previous] = [turn, calls[index - 1]];
    const day = formatDay(call.time);
    const newDay = !previous || formatDay(previous.time) !== day ? day : "";
    if (call.helper) return newDay;
    turn = call;
    const model = before?.model ?? previousModel;
    const notes = [
      newDay,
      before && before.service !== call.service && `Service ${call.service}`,
      before?.release !== call.release && call.release !== UNKNOWN_LABEL && `Release ${call.release}`,
      call.model !== model && (model ? `Model switch: ${model} → ${call.model}` : call.model),
      isAnswered(call) && call.requested_model && `Asked for ${call.requested_model}`,
    ];
    return notes.filter(Boolean).join(" · ");
  });
}

interface TimelineProps {
  detail: ConversationDetail;
  /** The id of the call to mark. */
  current?: string;
  /** The call to scroll to and mark instead. A new object scrolls again. */
  shown?: { number: number };
  onOpen: (call: CallKey) => void;
}

export function Timeline({ detail, current, shown, onOpen }: TimelineProps): ReactNode {
  const { calls, offset, previous_model, silent_runs } = detail;
  const runs = new Map(silent_runs.map((run) => [Math.max(run.first.number - 1 - offset, 0), run]));
  const reveal = useCallback(
    (row: HTMLElement | null) => {
      if (!shown) return;
      row?.focus({ preventScroll: true });
      row?.scrollIntoView({ block: "center" });
    },
    [shown],
  );
  const isShown = (index: number): boolean => shown?.number === offset + index + 1;
  const changes = transitions(calls, previous_model);
  return (
    <>
      <div aria-hidden className={clsx(ROW_GRID, "border-t py-2 font-medium text-muted text-xs max-xl:hidden")}>
        <span>Time ({zoneName(detail.summary.first_call.time)})</span>
        <span>Request and response</span>
        <span>Person could see</span>
        <span>The API's verdict</span>
        <span className={FIGURES_GRID}>
          <span>Cache read</span>
          <span>Cache write</span>
          <span>Took</span>
        </span>
      </div>
      <ol aria-label="Calls in order" className="overflow-hidden rounded-b-xl">
        {calls.map((call, index) => (
          <li
            key={call.time + call.id}
            ref={isShown(index) ? reveal : undefined}
            tabIndex={isShown(index) ? -1 : undefined}
            className="outline-none"
          >
            {changes[index] && (
              <p className="wrap-anywhere border-t bg-page px-4 py-1 font-medium text-xs">{changes[index]}</p>
            )}
            <TimelineRow
              call={call}
              number={offset + index + 1}
              run={runs.get(index)}
              current={shown ? isShown(index) : call.id === current}
              onOpen={() => onOpen(call)}
            />
          </li>
        ))}
      </ol>
    </>
  );
}
