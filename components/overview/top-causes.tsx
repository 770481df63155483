"use client";

import type { ReactNode } from "react";
import type { CauseSummary } from "@/domain/causes/report";
import { OPEN_STATUSES } from "@/domain/causes/status";
import { useScopedApi } from "../api/use-scoped-api";
import { CauseRows } from "../cause-parts/cause-rows";
import { usePageScope } from "../filters/page-scope";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";

/** A third would push the last charts off the second screen at 1440 × 900. */
const SHOWN = 2;

/** The leading open causes in the page's range and filters. */
export function useOpenCauses(enabled: boolean): CauseSummary[] {
  return useScopedApi("/api/v1/causes", { status: OPEN_STATUSES.join(), limit: SHOWN }, { enabled }).data?.rows ?? [];
}

export function TopCauses({ open }: { open: CauseSummary[] }): ReactNode {
  const { href } = usePageScope();
  if (open.length === 0) return null;
  const all = (
    <ButtonLink size="small" href={href("/causes")}>
      All causes
    </ButtonLink>
  );
  return (
    <Card
      flush
      title="Leading causes"
      description="What cost the most conversations their thinking, or got it refused."
      actions={all}
    >
      <CauseRows rows={open} />
    </Card>
  );
}
