"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { type ReadinessVerdict, type ServiceReadiness, VERDICTS } from "@/domain/conversations/readiness";
import { isClaudeCodesOwn, STATUSES } from "../cause-parts/badges";
import { useCauseHref } from "../cause-parts/use-cause-href";
import { VERDICT_LOOKS } from "../cause-parts/verdicts";
import { usePageScope } from "../filters/page-scope";
import { Swatch } from "../ui/badge";
import { Code } from "../ui/code";
import { formatCount, formatRate, formatShare, plural } from "../ui/format";
import { Link } from "../ui/link";
import { ShareBar } from "../ui/stats";

/** The address of the conversations that are counted under a verdict. */
function useVerdictHref({ environment, service }: ServiceReadiness): (verdict: ReadinessVerdict) => string {
  const { href } = usePageScope();
  return (verdict) => href("/conversations", { environment, environments: null, service, verdict });
}

/** Where no conversation can be judged, a 0 would claim that none would fail. */
export function isUnknowable({ verdicts, conversations }: ServiceReadiness): boolean {
  return verdicts.cannot_tell === conversations;
}

function Figure({ row, verdict }: { row: ServiceReadiness; verdict: ReadinessVerdict }): ReactNode {
  const verdictHref = useVerdictHref(row);
  const count = row.verdicts[verdict];
  const unknowable = verdict === "would_fail" && isUnknowable(row);
  const share = formatShare(count, row.conversations);
  return (
    <p className="min-w-0 tabular-nums">
      <span className="block text-muted text-xs">{VERDICT_LOOKS[verdict].name}</span>{" "}
      <span
        className={clsx(
          "block font-semibold text-xl tracking-tight",
          count === 0 ? "text-muted" : verdict !== "cannot_tell" && "text-danger",
        )}
      >
        {unknowable ? "unknown" : formatRate(count / row.conversations)}
      </span>{" "}
      {count > 0 ? (
        <Link className="link block text-xs leading-6" href={verdictHref(verdict)}>
          {share}
        </Link>
      ) : (
        !unknowable && <span className="block text-muted text-xs leading-6">{share}</span>
      )}
    </p>
  );
}

/** 400s that happen today come before any forecast. */
const FIGURES: readonly ReadinessVerdict[] = ["rejected_today", "would_fail", "cannot_tell"];

function Figures({ row }: { row: ServiceReadiness }): ReactNode {
  if (row.conversations === 0) {
    const idle = row.one_shot_calls > 0 && row.unlinked_calls === 0;
    return (
      <p className="font-semibold text-muted text-xl tracking-tight">{idle ? "Replays nothing" : "Cannot tell"}</p>
    );
  }
  return (
    <div className="grid grid-cols-3 gap-3">
      {FIGURES.map((verdict) => (
        <Figure key={verdict} row={row} verdict={verdict} />
      ))}
    </div>
  );
}

/** The cause to work on. One that a person has marked is named as that, and not as work to do. */
function NextCause({ service, leading_cause, marked_cause, verdicts }: ServiceReadiness): ReactNode {
  const causeHref = useCauseHref();
  const cause = leading_cause ?? marked_cause;
  if (!cause) {
    const isStale = verdicts.would_fail + verdicts.drops > 0;
    return (
      isStale && <p>No edit of this service is known. It may continue histories that were edited before it got them.</p>
    );
  }
  const toDo = isClaudeCodesOwn(cause) ? "Claude Code's own edit" : "Fix first";
  return (
    <p className="wrap-anywhere">
      {marked_cause && !leading_cause ? STATUSES[marked_cause.status].name : toDo}:{" "}
      <Link className="link" href={causeHref(cause)}>
        {CAUSE_DESCRIPTIONS[cause.cause].title}
      </Link>
      {cause.service !== service && `, in ${cause.service}, whose histories it continues`}
    </p>
  );
}

function Shares({ row }: { row: ServiceReadiness }): ReactNode {
  const verdictHref = useVerdictHref(row);
  const shares = VERDICTS.map((verdict) => ({
    verdict,
    label: VERDICT_LOOKS[verdict].name,
    color: VERDICT_LOOKS[verdict].color,
    count: row.verdicts[verdict],
  })).filter(({ count }) => count > 0);
  return (
    <>
      <ShareBar shares={shares} />
      <p className="flex flex-wrap gap-x-3 text-muted text-xs">
        {shares.map(({ verdict, label, color, count }) => (
          <Link
            key={label}
            href={verdictHref(verdict)}
            className="inline-flex h-6 items-center gap-1.5 hover:underline"
          >
            <Swatch color={color} />
            {label} <span className="text-ink tabular-nums">{formatCount(count)}</span>
          </Link>
        ))}
      </p>
    </>
  );
}

function Behaviors({ behaviors, conversations: total }: ServiceReadiness): ReactNode {
  return behaviors.map(({ behavior, conversations }) => (
    <span key={JSON.stringify(behavior)} className="mr-2 inline-block">
      {behavior === null ? "unset" : <Code>{behavior}</Code>}
      {behaviors.length > 1 && <span className="text-muted"> {formatRate(conversations / total)}</span>}
    </span>
  ));
}

export function ServiceRow({ row }: { row: ServiceReadiness }): ReactNode {
  const { href, filters } = usePageScope();
  const { environment, service, unlinked_calls, allowed_calls, behaviors } = row;
  const own = { environment, environments: null, service };
  return (
    <li className="grid items-start gap-x-6 gap-y-3 border-t px-4 py-4 first:border-t-0 xl:grid-cols-[16rem_23rem_minmax(0,1fr)]">
      <div className="min-w-0">
        <h2 className="wrap-anywhere font-semibold text-base">
          {service}
          {filters.environment?.length !== 1 && <span className="font-normal text-muted"> in {environment}</span>}
        </h2>
        {behaviors.length > 0 && (
          <p className="mt-0.5 text-xs leading-5">
            <code className="text-muted">prefix_mismatch_behavior:</code> <Behaviors {...row} />
          </p>
        )}
      </div>
      <Figures row={row} />
      <div className="flex min-w-0 flex-col gap-1.5 xl:pt-1">
        {row.conversations > 0 && <Shares row={row} />}
        <NextCause {...row} />
        {row.one_shot_calls > 0 && (
          <p className="text-muted text-xs">
            Not judged: {plural(row.one_shot_calls, "one-shot call")} with no thinking to replay.
          </p>
        )}
        {unlinked_calls > 0 && (
          <p className="text-muted text-xs">
            {plural(unlinked_calls, "call")} with neither an outline nor a conversation label cannot be judged.
          </p>
        )}
        {allowed_calls > 0 && (
          <Link className="link self-start" href={href("/calls", { ...own, metric: "prefix_allowed_calls" })}>
            {plural(allowed_calls, "call")} with an allowed mismatch
          </Link>
        )}
      </div>
    </li>
  );
}
