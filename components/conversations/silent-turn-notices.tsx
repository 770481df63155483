"use client";

import type { ReactNode } from "react";
import type { SilentTurns } from "@/domain/calls/replies";
import { usePageScope } from "../filters/page-scope";
import { Button } from "../ui/button";
import { formatCount, formatDuration, plural } from "../ui/format";
import { Link } from "../ui/link";
import { Notice } from "../ui/notice";

interface SilentTurnNoticesProps {
  turns: SilentTurns;
  onShow: (number: number) => void;
}

/** Where the person got no words, on whichever page of the calls that is. */
export function SilentTurnNotices({ turns, onShow }: SilentTurnNoticesProps): ReactNode {
  const { swallowed_replies: replies, empty_responses: empty, longest_run: run } = turns;
  const { href } = usePageScope();
  const show = ({ number }: { number: number }): ReactNode => (
    <Button size="small" onClick={() => onShow(number)}>
      Show call {formatCount(number)}
    </Button>
  );
  const remedy = (
    <Link className="link" href={href("/swallowed")}>
      See the remedy
    </Link>
  );
  return (
    <>
      {replies && (
        <Notice tone="warning" action={show(replies.latest)}>
          <strong className="font-semibold">{plural(replies.count, "swallowed reply", "swallowed replies")}.</strong>{" "}
          The person spoke in mid-task, and the reply came back as thinking. {remedy}
        </Notice>
      )}
      {run && (
        <Notice action={show(run.first)}>
          <strong className="font-semibold">
            Silent for {plural(run.calls, "call")}
            {run.duration_ms >= 1000 && `, over ${formatDuration(run.duration_ms)}`}.
          </strong>{" "}
          In this longest run, {plural(run.hidden_updates, "update")} came back as empty thinking. {!replies && remedy}
        </Notice>
      )}
      {empty && (
        <Notice action={show(empty.latest)}>
          <strong className="font-semibold">{plural(empty.count, "empty response")}.</strong> The model answered with
          nothing, or nothing but thinking.
        </Notice>
      )}
    </>
  );
}
