"use client";

import type { ReactNode } from "react";
import type { Metrics } from "@/domain/metrics/definitions";
import { usePageScope } from "../filters/page-scope";
import { plural } from "../ui/format";
import { Link } from "../ui/link";
import { Notice } from "../ui/notice";

export function RescueNotice({ totals: { rescued_calls, rescue_lost_blocks } }: { totals: Metrics }): ReactNode {
  const { href } = usePageScope();
  if (!rescued_calls) return null;
  return (
    <Notice tone="warning">
      Rescue mended{" "}
      <Link href={href("/calls", { metric: "rescued_calls" })} className="link">
        {plural(rescued_calls, "call")}
      </Link>{" "}
      in conversations that the API had refused.{" "}
      {rescue_lost_blocks
        ? `The model answered them without ${plural(rescue_lost_blocks, "thinking block")}, repeats included. `
        : null}
      <Link href={href("/causes")} className="link">
        See the cause
      </Link>
    </Notice>
  );
}
