"use client";

import type { ReactNode } from "react";
import { HEALTH_LIMITS, type Problem } from "@/domain/health/health";
import { useApi } from "../api/use-api";
import { Notice } from "../ui/notice";
import { QueryView } from "../ui/states";
import { BacklogCard, IngestCard, StorageCard } from "./cards";
import { LossesCard, RefusalsCard } from "./reason-cards";

function Problems({ problems }: { problems: Problem[] }): ReactNode {
  if (problems.length === 0) {
    return (
      <Notice tone="good">
        Nothing was refused or held up in the last {HEALTH_LIMITS.hours} hours, and no sender reported a loss.
      </Notice>
    );
  }
  return (
    <section aria-label="Problems" className="flex flex-col gap-2">
      {problems.map(({ message, remedy }) => (
        <Notice key={message} tone="warning">
          <strong className="font-semibold">{message}</strong> {remedy}
        </Notice>
      ))}
    </section>
  );
}

export function HealthView(): ReactNode {
  return (
    <QueryView query={useApi("/api/v1/health/details")} height={480}>
      {(health) => (
        <>
          <Problems problems={health.problems} />
          <IngestCard ingest={health.ingest} />
          <div className="grid gap-4 lg:grid-cols-2">
            {health.backlog && <BacklogCard backlog={health.backlog} />}
            {health.storage && <StorageCard storage={health.storage} disk={health.disk} />}
          </div>
          <RefusalsCard refusals={health.refusals} />
          <LossesCard losses={health.losses} />
        </>
      )}
    </QueryView>
  );
}
