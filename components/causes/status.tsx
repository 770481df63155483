"use client";

import { Bell, BellOff, Check, Undo2 } from "lucide-react";
import { type ReactNode, type SubmitEvent, useState } from "react";
import type { StatusChange } from "@/domain/causes/query";
import type { CauseDetail, SinceFix } from "@/domain/causes/report";
import { needsAttention } from "@/domain/causes/status";
import { request } from "../api/request";
import { useChange } from "../api/use-api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Select } from "../ui/field";
import { formatCount, formatMoment, plural } from "../ui/format";
import { Notice } from "../ui/notice";

function begunSince({ conversations, recurring, one_time, begun_earlier }: SinceFix): string | undefined {
  const begun = `${plural(conversations, "conversation")} begun and continued since`;
  if (recurring > 0) return `Of ${begun}, ${formatCount(recurring)} had this cause again.`;
  if (begun_earlier > 0) return undefined;
  if (conversations === 0)
    return "No conversation with an outline has begun on the fix and continued, so the fix is not confirmed yet.";
  if (one_time === 0) return `Of ${begun}, none has had this cause.`;
  return `Of ${begun}, ${formatCount(one_time)} had this cause only at a deploy, and none in any other way.`;
}

function sinceFix(counts: SinceFix): string {
  const { begun_earlier, on_older_releases } = counts;
  return [
    begunSince(counts),
    begun_earlier > 0 && `${plural(begun_earlier, "conversation")} begun before the fix had this cause again.`,
    on_older_releases > 0 &&
      `Apart from those, ${plural(on_older_releases, "conversation")} had it on an older release that was still running.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Whether the fix holds. */
export function StatusNotice({ summary: { status, since, fixed_release }, since_fix }: CauseDetail): ReactNode {
  if (!since) return null;
  const when = formatMoment(since);
  if (!since_fix)
    return <Notice>Marked as intended on {when}. It is still counted, and pages nobody by default.</Notice>;
  const reopened = status === "reopened";
  const release = fixed_release === null ? "" : `, with release ${fixed_release}`;
  return (
    <Notice tone={reopened ? "warning" : since_fix.conversations > 0 ? "good" : "neutral"}>
      <strong className="font-semibold">
        {reopened ? "Reopened after the fix of" : "Fixed"} {when}
        {release}.
      </strong>{" "}
      {sinceFix(since_fix)}
    </Notice>
  );
}

export function StatusActions({ summary, fix_candidates }: CauseDetail): ReactNode {
  const { environment, service, cause, path } = summary;
  const [resolving, setResolving] = useState(false);
  const change = useChange((mark: Pick<StatusChange, "status" | "release">) =>
    request("PUT /api/v1/causes/status", { body: { environment, service, cause, path, ...mark } }),
  );
  const failure = change.error && <Notice tone="danger">{change.error.message}</Notice>;
  const button = (status: StatusChange["status"], icon: ReactNode, text: string): ReactNode => (
    <Button disabled={change.isPending} onClick={() => change.mutate({ status })}>
      {icon}
      {text}
    </Button>
  );

  function resolve(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const release = String(new FormData(event.currentTarget).get("release")) || undefined;
    change.mutate({ status: "resolved", release }, { onSuccess: () => setResolving(false) });
  }

  return (
    <>
      {!resolving && failure}
      {needsAttention(summary) && (
        <>
          {button("intended", <BellOff aria-hidden />, "Mark as intended")}
          <Button variant="primary" onClick={() => setResolving(true)}>
            <Check aria-hidden />
            Resolve
          </Button>
        </>
      )}
      {summary.status === "intended" && button("not_intended", <Bell aria-hidden />, "No longer intended")}
      {summary.status === "resolved" && button("open", <Undo2 aria-hidden />, "Reopen")}
      <Dialog
        open={resolving}
        onClose={() => setResolving(false)}
        title="Resolve this cause"
        description="Running conversations may break once more as the fix reaches them. That does not reopen the cause. If you name the release, neither do old instances during the rollout."
      >
        <form onSubmit={resolve} className="flex flex-col gap-4">
          <Field label="The fix went out">
            <Select name="release">
              <option value="">By now</option>
              {fix_candidates.map(({ release, first_seen, rollback }) => (
                <option key={release} value={release}>
                  {rollback ? `As a rollback to ${release}` : `With release ${release}, ${formatMoment(first_seen)}`}
                </option>
              ))}
            </Select>
          </Field>
          {failure}
          <Button type="submit" variant="primary" className="self-end" disabled={change.isPending}>
            Mark as resolved
          </Button>
        </form>
      </Dialog>
    </>
  );
}
