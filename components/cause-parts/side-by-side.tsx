"use client";

import type { ReactNode } from "react";
import { type Cause, describeMove, isClientFault, type Outcome } from "@/domain/causes/causes";
import { isDifference } from "@/domain/causes/outline-diff";
import type { CallKey } from "@/domain/causes/report";
import type { ComparedCall, Comparison } from "@/domain/conversations/conversation";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { useApi } from "../api/use-api";
import { formatTime, plural } from "../ui/format";
import { Notice } from "../ui/notice";
import { QueryView } from "../ui/states";
import { DiffTable } from "./diff-table";

function Heading({ name, call, handOver }: { name: string; call: ComparedCall; handOver: boolean }): ReactNode {
  const { time, release, service } = call;
  return (
    <>
      <span className="mr-2 font-semibold text-sm">{name}</span>{" "}
      <span className="wrap-anywhere inline-block text-muted">
        {formatTime(time, { seconds: true })}
        {handOver && `, ${service}`}
        {release && release !== UNKNOWN_LABEL && `, release ${release}`}
      </span>
    </>
  );
}

interface Judged {
  cause?: Cause;
  outcome?: Outcome;
}

function Outlines({ last_good, first_bad, goes_back, diff, cause, outcome }: Comparison & Judged): ReactNode {
  if (!last_good) return <Notice>The call that made the block is not known, so there is nothing to compare.</Notice>;
  const move = cause === "refused_unchanged" && describeMove(last_good, first_bad);
  const moved = move && <Notice tone="warning">{move}</Notice>;
  if (!diff)
    return (
      <>
        {moved}
        <Notice>The outlines of these two calls are no longer kept whole.</Notice>
      </>
    );
  const handOver = last_good.service !== null && last_good.service !== first_bad.service;
  // On the way back to an older release, the later call may be the good one.
  const names = goes_back ? ["Earlier call", "Later call"] : ["Last good", "First bad"];
  const [before = "", after = ""] = outcome === "refused" ? ["As received", "As refused"] : names;
  return (
    <>
      {moved}
      <DiffTable
        rows={diff.rows}
        before={<Heading name={before} call={last_good} handOver={handOver} />}
        after={<Heading name={after} call={first_bad} handOver={handOver} />}
      />
      {diff.omitted > 0 && <p className="text-muted text-xs">{plural(diff.omitted, "further row")} not shown.</p>}
      {!diff.rows.some(isDifference) && (
        <Notice>
          {cause && isClientFault(cause)
            ? "The difference is finer than this view shows."
            : "The client sent the same history both times."}
        </Notice>
      )}
    </>
  );
}

/** The outline of a call with a finding, beside that of the call that made its block. */
export function SideBySide({ call, ...judged }: { call: CallKey } & Judged): ReactNode {
  const params = { call: call.id, time: call.time };
  const query = useApi("/api/v1/conversations/comparison", params, { refreshMs: false });
  return (
    <QueryView query={query} height={200}>
      {(comparison) => <Outlines {...comparison} {...judged} />}
    </QueryView>
  );
}
