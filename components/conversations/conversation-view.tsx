"use client";

import { parseAsInteger, useQueryState, useQueryStates } from "nuqs";
import { type ReactNode, useEffect, useState } from "react";
import type { CallKey } from "@/domain/causes/report";
import {
  CONVERSATION_LIMITS,
  type ConversationDetail,
  type ConversationSummary,
  pageOf,
} from "@/domain/conversations/conversation";
import { timelineQuerySchema } from "@/domain/conversations/query";
import { useApi } from "../api/use-api";
import { CallDetail } from "../call-parts/call-detail";
import { usePageScope } from "../filters/page-scope";
import { SCOPE_PARAMS } from "../filters/search-params";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Dialog } from "../ui/dialog";
import { formatCount, formatDuration, formatTime, plural, zoneName } from "../ui/format";
import { Link } from "../ui/link";
import { BackLink, PageHeader } from "../ui/page-header";
import { QueryView } from "../ui/states";
import { metricStat, Stats } from "../ui/stats";
import { AskedCall } from "./asked-call";
import { BreakCard } from "./break-card";
import { nameOf, spanOf } from "./columns";
import { StateBadge } from "./state-badge";
import { Story } from "./story";
import { Timeline } from "./timeline";
import { useOwnLinks } from "./use-own-links";

function Header({ summary }: { summary: ConversationSummary }): ReactNode {
  const links = useOwnLinks();
  const { account, service, environment, models, state } = summary;
  return (
    <PageHeader
      title={
        <span className="flex flex-wrap items-center gap-x-2.5">
          {nameOf(summary)} <StateBadge state={state} />
        </span>
      }
      description={
        <span className="wrap-anywhere">
          Account{" "}
          <Link className="link" href={links.account(summary, summary.last_time)}>
            {account}
          </Link>{" "}
          · {service} in {environment} · {models.join(", ")}
        </span>
      }
    />
  );
}

function Figures({ summary }: { summary: ConversationSummary }): ReactNode {
  const { attempts, helper_calls, rejected, failed, outlined, reporting, breaks, stripped_blocks } = summary;
  return (
    <Stats
      stats={[
        {
          name: "Attempts",
          value: formatCount(attempts),
          detail: `${rejected} rejected, ${failed} failed${helper_calls > 0 ? `, ${plural(helper_calls, "helper call")}` : ""}`,
        },
        metricStat(
          "breaks",
          outlined > 0 ? formatCount(breaks) : "no outline",
          stripped_blocks > 0 && `${plural(stripped_blocks, "block")} left out`,
        ),
        metricStat("prefix_mismatch_calls", reporting > 0 ? formatCount(summary.prefix_mismatches) : "not reported"),
        metricStat("swallowed_hidden_responses", formatCount(summary.hidden_responses)),
        {
          name: "Began",
          value: formatTime(summary.first_call.time),
          detail: `${zoneName(summary.first_call.time)}${attempts > 1 ? `; lasted ${formatDuration(spanOf(summary))}` : ""}`,
        },
      ]}
    />
  );
}

function Pager({ detail, onTurn }: { detail: ConversationDetail; onTurn: (page: number) => void }): ReactNode {
  const { offset, calls, summary } = detail;
  const page = offset / CONVERSATION_LIMITS.pageCalls + 1;
  const end = offset + calls.length;
  if (summary.attempts <= CONVERSATION_LIMITS.pageCalls) return null;
  return (
    <>
      <span className="text-muted text-xs">
        {formatCount(offset + 1)}–{formatCount(end)} of {formatCount(summary.attempts)}
      </span>
      <Button size="small" disabled={page === 1} onClick={() => onTurn(page - 1)}>
        Earlier
      </Button>
      <Button size="small" disabled={end >= summary.attempts} onClick={() => onTurn(page + 1)}>
        Later
      </Button>
      <Button size="small" disabled={end >= summary.attempts} onClick={() => onTurn(pageOf(summary.attempts))}>
        Latest
      </Button>
    </>
  );
}

/** Moves the page's filters to the conversation's environment, so that every way out of it stays there. */
function useEnvironment(environment: string | undefined): void {
  const { filters, ready } = usePageScope();
  const [, setParams] = useQueryStates(SCOPE_PARAMS, { history: "replace" });
  const elsewhere = ready && environment !== undefined && filters.environment?.includes(environment) === false;
  useEffect(() => {
    if (elsewhere && location.pathname === "/conversations/timeline") setParams({ environment: [environment] });
  }, [elsewhere, environment, setParams]);
}

interface ConversationViewProps {
  call: string;
  time?: string;
  /** The address means the whole conversation, and not this call in particular. */
  whole: boolean;
}

export function ConversationView({ call, time, whole }: ConversationViewProps): ReactNode {
  const { href, live } = usePageScope();
  const [wanted, setPage] = useQueryState("page", parseAsInteger);
  const page = timelineQuerySchema.safeParse({ call, page: wanted }).data?.page;
  const [open, setOpen] = useState<CallKey>();
  const [shown, setShown] = useState<{ number: number }>();
  const query = useApi(
    "/api/v1/conversations/timeline",
    { call, time, page, open: whole ? "notable" : undefined },
    { refreshMs: live ? undefined : false },
  );
  useEnvironment(query.data?.summary.environment);
  function show(number: number): void {
    setPage(pageOf(number));
    setShown({ number });
  }
  function turnTo(next: number): void {
    setPage(next);
    setShown(undefined);
  }
  return (
    <>
      <BackLink href={href("/conversations")}>All conversations</BackLink>
      {query.data ? <Header summary={query.data.summary} /> : <PageHeader title="Conversation" />}
      <QueryView query={query} height={480}>
        {(detail) => (
          <>
            <Story detail={detail} onShow={show} />
            <Figures summary={detail.summary} />
            {!whole && <AskedCall detail={detail} onShow={show} onOpen={setOpen} />}
            <BreakCard findings={detail.findings} total={detail.findings_total} first={detail.asked.finding_id} />
            <Card flush title="Calls" actions={<Pager detail={detail} onTurn={turnTo} />}>
              <Timeline detail={detail} current={whole ? undefined : call} shown={shown} onOpen={setOpen} />
            </Card>
          </>
        )}
      </QueryView>
      <Dialog size="side" title="Call" open={open !== undefined} onClose={() => setOpen(undefined)}>
        {open && <CallDetail id={open.id} time={open.time} />}
      </Dialog>
    </>
  );
}
