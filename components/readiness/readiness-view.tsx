"use client";

import type { ReactNode } from "react";
import { type ServiceReadiness, VERDICTS } from "@/domain/conversations/readiness";
import { useScopedApi } from "../api/use-scoped-api";
import { NoCalls } from "../call-parts/no-calls";
import { VERDICT_LOOKS } from "../cause-parts/verdicts";
import { Swatch } from "../ui/badge";
import { Card } from "../ui/card";
import type { Cell } from "../ui/csv";
import { CsvFooter } from "../ui/csv-footer";
import { Notice } from "../ui/notice";
import { QueryView } from "../ui/states";
import { isUnknowable, ServiceRow } from "./service-row";

function serviceRecord(row: ServiceReadiness): Record<string, Cell> {
  const { environment, service, behaviors, conversations, verdicts, calls, unlinked_calls } = row;
  const prefix_mismatch_behavior = behaviors.map(({ behavior }) => behavior ?? "unset").join(" ");
  return {
    environment,
    service,
    prefix_mismatch_behavior,
    conversations,
    ...verdicts,
    would_fail: isUnknowable(row) ? null : verdicts.would_fail,
    calls,
    unlinked_calls,
    one_shot_calls: row.one_shot_calls,
    allowed_calls: row.allowed_calls,
  };
}

function Key(): ReactNode {
  return (
    <Card title="How a conversation is judged">
      <dl className="grid gap-x-8 gap-y-3 sm:grid-cols-2 xl:grid-cols-3">
        {VERDICTS.map((verdict) => (
          <div key={verdict}>
            <dt className="flex items-center gap-2 font-medium">
              <Swatch color={VERDICT_LOOKS[verdict].color} />
              {VERDICT_LOOKS[verdict].name}
            </dt>
            <dd className="pl-4 text-muted">{VERDICT_LOOKS[verdict].meaning}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function ReadinessView(): ReactNode {
  const query = useScopedApi("/api/v1/readiness");
  return (
    <QueryView query={query} height={360}>
      {({ rows, truncated }) =>
        rows.length === 0 ? (
          <Card>
            <NoCalls />
          </Card>
        ) : (
          <>
            {truncated && <Notice>These are the busiest services. Add a filter to see others.</Notice>}
            <Card flush>
              <ol aria-label="Services">
                {rows.map((row) => (
                  <ServiceRow key={JSON.stringify([row.environment, row.service])} row={row} />
                ))}
              </ol>
              <CsvFooter label="Readiness" records={rows.map(serviceRecord)} />
            </Card>
            <Key />
          </>
        )
      }
    </QueryView>
  );
}
