"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { CAUSES } from "@/domain/causes/causes";
import { CONVERSATION_VIEWS, type ConversationView } from "@/domain/conversations/conversation";
import { VERDICTS } from "@/domain/conversations/readiness";
import { useScopedApi } from "../api/use-scoped-api";
import { usePageScope } from "../filters/page-scope";
import { FilterChip, ScopeBar } from "../filters/scope-bar";
import { Button, ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { CauseChip } from "../ui/causes/cause-chip";
import { VERDICT_LOOKS } from "../ui/causes/verdicts";
import { formatMoment, plural } from "../ui/format";
import { Segmented } from "../ui/segmented";
import { Empty, QueryView } from "../ui/states";
import { Table } from "../ui/table";
import { conversationColumns } from "./columns";

const VIEWS: Record<ConversationView, { label: string; none: string }> = {
  all: { label: "All", none: "No conversations" },
  broken: { label: "Broken", none: "No conversation with a mismatch, an edit or a 400" },
  stuck: { label: "Stuck on 400s", none: "No conversation stuck on 400s" },
  silent: { label: "Hidden updates", none: "No conversation with hidden updates" },
};

const EVERYTHING = { show: "all", search: null, cause: null, path: null, verdict: null } as const;

function NoConversations({ show, search }: { show: ConversationView; search: string | null }): ReactNode {
  const { href } = usePageScope();
  if (search) {
    return (
      <Empty title="Nothing has this id">
        Give a whole message id, request id, conversation label, user or trace id.
      </Empty>
    );
  }
  return (
    <Empty title={VIEWS[show].none} action={<ButtonLink href={href("/calls")}>See single calls</ButtonLink>}>
      Try a wider range or fewer filters. Calls form a conversation when they have a history outline, which the SDK and
      the proxy send, or a <code>conversation</code> label.
    </Empty>
  );
}

export function ConversationsView(): ReactNode {
  const scope = usePageScope();
  const [selection, select] = useQueryStates(
    {
      show: parseAsStringLiteral(CONVERSATION_VIEWS).withDefault("all"),
      search: parseAsString,
      cause: parseAsStringLiteral(CAUSES),
      path: parseAsString,
      verdict: parseAsStringLiteral(VERDICTS),
    },
    { history: "push" },
  );
  const { show, search, cause, verdict } = selection;
  const query = useScopedApi("/api/v1/conversations", selection);
  const narrowed = show !== "all" || cause !== null || verdict !== null;
  const leftOut = query.data?.left_out;
  const columns = conversationColumns(scope, Boolean(search) || scope.filters.environment?.length !== 1, ({ label }) =>
    search ? label !== search : narrowed,
  );
  const edge = query.data?.searched_from;
  return (
    <>
      <ScopeBar everywhere={Boolean(search)} />
      <Card flush>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
          <Segmented
            label="Show"
            value={show}
            options={CONVERSATION_VIEWS.map((value) => ({ value, label: VIEWS[value].label }))}
            onChange={(view) => select({ ...EVERYTHING, show: view })}
          />
          {search && <FilterChip name="Search" value={search} onRemove={() => select(EVERYTHING)} />}
          <CauseChip {...selection} onRemove={() => select(EVERYTHING)} />
          {verdict && (
            <FilterChip name="Readiness" value={VERDICT_LOOKS[verdict].name} onRemove={() => select(EVERYTHING)} />
          )}
        </div>
        <QueryView query={query} height={480}>
          {({ rows }) => (
            <Table
              id="list"
              label="Conversations"
              rows={rows}
              columns={columns}
              rowKey={({ first_call }) => first_call.time + first_call.id}
              defaultSort="-last"
              pageSize={25}
              searchable={false}
              note={
                search
                  ? "A search ignores the range and filters."
                  : Boolean(leftOut) && `${plural(leftOut ?? 0, "older one")} not listed.`
              }
              empty={<NoConversations show={show} search={search} />}
            />
          )}
        </QueryView>
        {edge && (
          <div className="flex flex-wrap items-center justify-between gap-2 border-t px-4 py-2 text-muted text-xs">
            This list goes back to {formatMoment(edge, { seconds: true })}.
            <Button size="small" onClick={() => scope.setRange({ from: scope.range.from, to: Date.parse(edge) })}>
              Show earlier ones
            </Button>
          </div>
        )}
      </Card>
    </>
  );
}
