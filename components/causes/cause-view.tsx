"use client";

import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS, type Cause } from "@/domain/causes/causes";
import { CAUSE_LIMITS, type CauseDetail, HIT_LABELS } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import { isClaudeCode } from "@/domain/claude-code";
import { toIso } from "@/domain/time";
import { useScopedApi } from "../api/use-scoped-api";
import { CauseBadges } from "../cause-parts/badges";
import { CauseRows } from "../cause-parts/cause-rows";
import { Fix } from "../cause-parts/fix";
import { Headline, SummaryHeadline } from "../cause-parts/headline";
import { Outcomes, outcomeShares } from "../cause-parts/outcomes";
import { Waste } from "../cause-parts/waste";
import { usePageScope } from "../filters/page-scope";
import { ScopeBar } from "../filters/scope-bar";
import { Card } from "../ui/card";
import { CodeText } from "../ui/code";
import { Notice } from "../ui/notice";
import { BackLink, PageHeader } from "../ui/page-header";
import { Empty, QueryView } from "../ui/states";
import { CauseEdit } from "./cause-edit";
import { CauseStats, CauseTrend } from "./cause-figures";
import { HitList } from "./hit-list";
import { StatusActions, StatusNotice } from "./status";

function Sections({ detail }: { detail: CauseDetail }): ReactNode {
  const { now, range, filters } = usePageScope();
  const { summary } = detail;
  const { service, cause, path } = summary;
  const seen = summary.findings > 0;
  const advice = useScopedApi("/api/v1/causes/advice", { environment: summary.environment, service, cause, path });
  return (
    <>
      {advice.data?.now && (
        <Notice tone="warning">
          <strong className="font-semibold">What to do now.</strong> <CodeText text={advice.data.now} />
        </Notice>
      )}
      <StatusNotice {...detail} />
      {!seen && <Notice>This cause was not seen in this range with these filters. Its latest examples follow.</Notice>}
      <CauseStats summary={summary} now={now} />
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="flex min-w-0 flex-col gap-4">
          <CauseEdit {...detail} />
          <Card title={isClaudeCode(service) ? "What to do" : "The fix"}>
            <QueryView query={advice}>
              {({ situation }) => <Fix cause={cause} service={service} situation={situation} />}
            </QueryView>
          </Card>
          {seen && (
            <>
              <Card title="Trend">
                <CauseTrend {...detail} />
              </Card>
              {summary.outcomes.refused < summary.findings && (
                <Card title="Cost">
                  <Waste params={{ ...filters, from: toIso(range.from), to: toIso(range.to), cause, path }} />
                </Card>
              )}
            </>
          )}
        </div>
        {seen && (
          <div className="flex min-w-0 flex-col gap-4">
            {outcomeShares(summary).length > 0 && (
              <Card title="What the API did" description="Each fault counts once, however often it is retried.">
                <Outcomes summary={summary} />
              </Card>
            )}
            <Card title="Who is hit">
              <div className="flex flex-col gap-4">
                {HIT_LABELS.map((label) => (
                  <HitList key={label} label={label} counts={detail.hit[label]} total={summary.findings} />
                ))}
              </div>
            </Card>
          </div>
        )}
      </div>
    </>
  );
}

function OneCause({ cause, canChange }: { cause: CauseKey; canChange: boolean }): ReactNode {
  const { href, interval, now } = usePageScope();
  const detail = useScopedApi("/api/v1/causes/detail", { ...cause, interval });
  const summary = detail.data?.summary;
  const title = (
    <span className="flex flex-wrap items-center gap-x-2.5">
      {CAUSE_DESCRIPTIONS[cause.cause].title} {summary && <CauseBadges summary={summary} now={now} />}
    </span>
  );
  return (
    <>
      <BackLink href={href("/causes", { service: null })}>All causes</BackLink>
      <PageHeader
        title={title}
        description={
          <span className="wrap-anywhere text-base text-ink">
            {summary ? <SummaryHeadline summary={summary} /> : <Headline cause={cause} />}
          </span>
        }
        actions={canChange && detail.data && <StatusActions {...detail.data} />}
      />
      <ScopeBar />
      <QueryView query={detail} height={480}>
        {(data) => <Sections detail={data} />}
      </QueryView>
    </>
  );
}

/** Every row of one cause, for filters that do not say which service and environment is meant. */
function EveryService({ cause }: { cause: Cause }): ReactNode {
  const { href } = usePageScope();
  const causes = useScopedApi("/api/v1/causes", { limit: CAUSE_LIMITS.rows });
  const { title, sentence } = CAUSE_DESCRIPTIONS[cause];
  return (
    <>
      <BackLink href={href("/causes")}>All causes</BackLink>
      <PageHeader title={title} description={<CodeText text={sentence} />} />
      <ScopeBar />
      <QueryView query={causes} height={480}>
        {({ rows }) => {
          const found = rows.filter((row) => row.cause === cause);
          return (
            <Card flush title="Where it happens">
              {found.length > 0 ? (
                <CauseRows rows={found} />
              ) : (
                <Empty title="Not seen in this range with these filters" />
              )}
            </Card>
          );
        }}
      </QueryView>
    </>
  );
}

const only = (values: readonly string[] = []): string | undefined => (values.length === 1 ? values[0] : undefined);

/** The environment and service in the filters say which cause this is. */
export function CauseView({ cause, canChange }: { cause: Cause; canChange: boolean }): ReactNode {
  const { filters } = usePageScope();
  const [path] = useQueryState("path", parseAsString);
  const [environment, service] = [only(filters.environment), only(filters.service)];
  if (environment === undefined || service === undefined) return <EveryService cause={cause} />;
  const key = { environment, service, cause, path };
  // A new key drops the last cause's figures, and the buttons that would act on it.
  return <OneCause key={JSON.stringify(key)} cause={key} canChange={canChange} />;
}
