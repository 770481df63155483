"use client";

import type { ReactNode } from "react";
import { useScopedApi } from "../api/use-scoped-api";
import { usePageScope } from "../filters/page-scope";
import { formatAgo, formatCount, plural } from "../ui/format";
import { Link } from "../ui/link";
import { Notice } from "../ui/notice";

/** How many of the range's conversations are stuck now. */
export function StuckConversations(): ReactNode {
  const { href, now } = usePageScope();
  const list = useScopedApi("/api/v1/conversations", { show: "stuck", limit: 1 }).data;
  const [latest] = list?.rows ?? [];
  if (!list?.counts.all) return null;
  if (!latest)
    return (
      <p className="text-muted">No conversation is stuck on 400s, of {formatCount(list.counts.all)} in this range.</p>
    );
  return (
    <Notice tone="danger">
      <Link className="link font-semibold" href={href("/conversations", { show: "stuck" })}>
        {plural(list.total, "conversation is", "conversations are")} stuck on 400s
      </Link>{" "}
      now, of {formatCount(list.counts.all)} in this range. The latest tried {formatAgo(latest.last_time, now)}.
    </Notice>
  );
}
