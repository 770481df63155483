"use client";

import { Download } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { CAUSES } from "@/domain/causes/causes";
import { CONVERSATION_VIEWS, type ConversationView } from "@/domain/conversations/conversation";
import { VERDICTS } from "@/domain/conversations/readiness";
import { RELEASE_COUNTS, type ReleaseCount } from "@/domain/releases/comparison";
import { withParams } from "../api/request";
import { useScopedApi } from "../api/use-scoped-api";
import { CauseChip } from "../cause-parts/cause-chip";
import { VERDICT_LOOKS } from "../cause-parts/verdicts";
import { usePageScope } from "../filters/page-scope";
import { FilterChip, ScopeBar } from "../filters/scope-bar";
import { Button, ButtonLink, buttonClass } from "../ui/button";
import { Card } from "../ui/card";
import { formatCount, plural } from "../ui/format";
import { Segmented } from "../ui/segmented";
import { Empty, QueryView } from "../ui/states";
import { Grid } from "../ui/table-grid";
import { conversationColumns } from "./columns";

const VIEWS: Record<ConversationView, { label: string; none: string }> = {
  all: { label: "All", none: "No conversations" },
  broken: { label: "Broken", none: "No conversation with a mismatch, an edit or a 400" },
  stuck: { label: "Stuck on 400s", none: "No conversation stuck on 400s" },
  silent: { label: "Hidden updates", none: "No conversation with hidden updates" },
};

const RELEASE_COUNT_NAMES: Record<ReleaseCount, string> = {
  conversations: "Begun on this release",
  affected: "Affected on this release",
  refused: "Refused on this release",
  spanning: "Broken by this release's deploy",
};

const ANY_STATE = { show: "all", search: null, cause: null, path: null, verdict: null, cursor: null } as const;
const EVERYTHING = { ...ANY_STATE, incident: null, release_count: null };

interface Asked {
  show: ConversationView;
  search: string | null;
  hasRange: boolean;
}

function NoConversations({ show, search, hasRange }: Asked): ReactNode {
  const { href } = usePageScope();
  if (search && show !== "all")
    return <Empty title={VIEWS[show].none}>This list holds only what the search finds.</Empty>;
  if (search) {
    return (
      <Empty title="Nothing has this id">
        Give a whole message id, request id, conversation label, user or trace id. A search obeys the filters.
      </Empty>
    );
  }
  if (!hasRange) return <Empty title={VIEWS[show].none}>Try fewer filters. This list ignores the range.</Empty>;
  return (
    <Empty title={VIEWS[show].none} action={<ButtonLink href={href("/calls")}>See single calls</ButtonLink>}>
      Try a wider range or fewer filters. Calls form a conversation when they have a history outline, which the SDK and
      the proxy send, or a <code>conversation</code> label.
    </Empty>
  );
}

function describeTotal(conversations: number, unlinked: number): string {
  const parts = [
    conversations > 0 && plural(conversations, "conversation"),
    unlinked > 0 && `${plural(unlinked, "call")} with no known conversation`,
  ];
  return parts.filter(Boolean).join(" and ");
}

const PAGE_ROWS = 25;

export function ConversationsView(): ReactNode {
  const scope = usePageScope();
  const [{ cursor, ...asked }, select] = useQueryStates({
    show: parseAsStringLiteral(CONVERSATION_VIEWS).withDefault("all"),
    search: parseAsString,
    cause: parseAsStringLiteral(CAUSES),
    path: parseAsString,
    verdict: parseAsStringLiteral(VERDICTS),
    incident: parseAsString,
    release_count: parseAsStringLiteral(RELEASE_COUNTS),
    cursor: parseAsString,
  });
  const { environment, service, release } = scope.filters;
  const isOneRelease = [environment, service, release].every((labels) => labels?.length === 1);
  const selection = { ...asked, release_count: isOneRelease ? asked.release_count : null };
  const { show, search, cause, verdict, incident, release_count: releaseCount } = selection;
  const query = useScopedApi("/api/v1/conversations", { ...selection, cursor, limit: PAGE_ROWS });
  const first = useScopedApi("/api/v1/conversations", { ...selection, cursor: null, limit: PAGE_ROWS });
  const whole = { ...scope.paramsUpTo(first.data?.rows[0]?.last_time), ...selection };
  const { total = 0, unlinked_calls: unlinked = 0, next_cursor: older, counts } = query.data ?? {};
  const narrowed = show !== "all" || cause !== null || verdict !== null || incident !== null;
  const columns = conversationColumns(scope, scope.filters.environment?.length !== 1, ({ label }) =>
    search ? label !== search : narrowed,
  );
  const tabs = CONVERSATION_VIEWS.map((value) => ({
    value,
    label: counts && !search ? `${VIEWS[value].label} ${formatCount(counts[value])}` : VIEWS[value].label,
  }));
  const turnTo = (place: string | null): unknown => select({ cursor: place }, { scroll: true });
  return (
    <>
      <ScopeBar />
      <Card flush>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
          <Segmented
            label="Show"
            value={show}
            options={tabs}
            onChange={(view) => select({ ...(releaseCount ? { cursor: null } : ANY_STATE), show: view })}
          />
          {search && <FilterChip name="Search" value={search} onRemove={() => select(EVERYTHING)} />}
          {incident && (
            <FilterChip name="Incident" value="Its conversations, at any time" onRemove={() => select(EVERYTHING)} />
          )}
          {releaseCount && (
            <FilterChip
              name="Releases"
              value={`${RELEASE_COUNT_NAMES[releaseCount]}, at any time`}
              onRemove={() => select(EVERYTHING)}
            />
          )}
          <CauseChip {...selection} onRemove={() => select(ANY_STATE)} />
          {verdict && (
            <FilterChip name="Readiness" value={VERDICT_LOOKS[verdict].name} onRemove={() => select(EVERYTHING)} />
          )}
        </div>
        <QueryView query={query} height={480}>
          {({ rows }) =>
            rows.length === 0 ? (
              <NoConversations show={show} search={search} hasRange={!incident && !releaseCount} />
            ) : (
              <Grid
                label="Conversations"
                rows={rows}
                columns={columns}
                rowKey={({ first_call }) => first_call.time + first_call.id}
                sort="-last"
              />
            )
          }
        </QueryView>
        {total > 0 && (
          <div className="flex items-center gap-2 px-4 py-2.5">
            <p className="mr-auto text-muted text-xs">{describeTotal(total - unlinked, unlinked)}</p>
            <a
              download
              aria-label="Download these conversations as CSV"
              className={buttonClass({ variant: "ghost" })}
              href={withParams("/api/v1/conversations/export", whole)}
            >
              <Download aria-hidden />
              CSV
            </a>
            {cursor && <Button onClick={() => turnTo(null)}>Newest</Button>}
            {older && <Button onClick={() => turnTo(older)}>Older</Button>}
          </div>
        )}
      </Card>
    </>
  );
}
