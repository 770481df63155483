"use client";

import type { ReactNode } from "react";
import type { Evidence } from "@/domain/causes/report";
import { HintText } from "../cause-parts/hint-text";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { plural } from "../ui/format";
import { Link } from "../ui/link";

export function Hints({ hints }: Evidence): ReactNode {
  const conversationHref = useConversationHref();
  if (hints.length === 0) return null;
  return (
    <Card
      flush
      title="Mismatches without an outline"
      description="No edit can be named for these calls. What the API said of them is a hint, not a diagnosis, and repeats on every later turn."
    >
      <ul>
        {hints.map((hint) => (
          <li
            key={JSON.stringify([hint.environment, hint.service, hint.error_hint, hint.mismatch_hint])}
            className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-2.5"
          >
            <p className="wrap-anywhere min-w-48 flex-1">
              <span className="mr-2 font-medium">{hint.service}</span>
              {hint.error_hint || hint.mismatch_hint ? (
                <>
                  <Badge>Hint</Badge> <HintText {...hint} />
                </>
              ) : (
                <span className="text-muted">The API gave no hint.</span>
              )}
            </p>
            <span className="tabular-nums">{plural(hint.calls, "call")}</span>
            <Link className="link" href={conversationHref(hint.latest)}>
              Latest
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
