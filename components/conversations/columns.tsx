import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { type ConversationSummary, OTHER_REASONS } from "@/domain/conversations/conversation";
import { OTHER_REASON_TEXTS } from "../call-parts/other-reasons";
import { COLORS } from "../charts/colors";
import { LabelButton } from "../filters/label-button";
import type { PageScope } from "../filters/page-scope";
import { Swatch } from "../ui/badge";
import { formatDuration, formatMoment, plural } from "../ui/format";
import { Link } from "../ui/link";
import type { Column } from "../ui/table";
import { STATES, StateBadge } from "./state-badge";

/** A conversation without a label goes by its first call. */
export function nameOf({ label, first_call }: ConversationSummary): string {
  return label ?? first_call.id;
}

export function spanOf({ first_call, last_time }: ConversationSummary): number {
  return Date.parse(last_time) - Date.parse(first_call.time);
}

type Counted = [count: number, text: string, color: string];

function signals(row: ConversationSummary): { text: string; color: string }[] {
  const unnamed = OTHER_REASONS.reduce((rest, reason) => rest - row.other_reasons[reason], row.other_mismatches);
  const unexplained = row.cause ? 0 : row.prefix_mismatches;
  const counted: Counted[] = [
    [row.cause ? 1 : 0, row.cause ? CAUSE_DESCRIPTIONS[row.cause].title : "", COLORS.breaks],
    [unexplained, plural(unexplained, "prefix mismatch", "prefix mismatches"), COLORS.breaks],
    [row.rejected, `${row.rejected} rejected`, COLORS.rejected],
    [row.model_mismatches, plural(row.model_mismatches, "model mismatch", "model mismatches"), COLORS.model],
    ...OTHER_REASONS.map(
      (reason): Counted => [row.other_reasons[reason], OTHER_REASON_TEXTS[reason].name, COLORS.dropped],
    ),
    [unnamed, plural(unnamed, "other mismatch", "other mismatches"), COLORS.other],
    [row.swallowed_replies, plural(row.swallowed_replies, "swallowed reply", "swallowed replies"), COLORS.hidden],
    [row.hidden_responses, `${row.hidden_responses} with hidden updates`, COLORS.hidden],
    [row.empty_responses, plural(row.empty_responses, "empty response"), COLORS.other],
    [row.failed, `${row.failed} failed`, COLORS.other],
    [row.cut_off, `${row.cut_off} cut off`, COLORS.other],
  ];
  return counted.filter(([count]) => count > 0).map(([, text, color]) => ({ text, color }));
}

function Signals({ row }: { row: ConversationSummary }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-3 text-xs">
      {signals(row).map(({ text, color }) => (
        <li key={text} className="inline-flex items-center gap-1.5">
          <Swatch color={color} />
          {text}
        </li>
      ))}
    </ul>
  );
}

export function conversationColumns(
  { href }: PageScope,
  showEnvironment: boolean,
  opensOnCall: (row: ConversationSummary) => boolean,
): Column<ConversationSummary>[] {
  const filtering = (label: "account" | "service", header: string): Column<ConversationSummary> => ({
    id: label,
    header,
    value: (row) => row[label],
    cell: (row) => <LabelButton dimension={label} value={row[label]} />,
  });
  function linkTo(row: ConversationSummary): string {
    const { id, time } = opensOnCall(row) ? row.matched_call : row.first_call;
    return href("/conversations/timeline", { call: id, time, show: opensOnCall(row) ? null : "whole" });
  }
  return [
    {
      id: "conversation",
      header: "Conversation",
      value: nameOf,
      cell: (row) => (
        <Link className="link cell-name py-1 font-mono text-xs" href={linkTo(row)}>
          {nameOf(row)}
        </Link>
      ),
    },
    { id: "state", header: "State", value: (row) => STATES[row.state].name, cell: (row) => <StateBadge {...row} /> },
    {
      id: "signals",
      header: "What happened",
      value: (row) =>
        signals(row)
          .map(({ text }) => text)
          .join("; "),
      cell: (row) => <Signals row={row} />,
    },
    filtering("account", "Account"),
    filtering("service", "Service"),
    ...(showEnvironment
      ? [{ id: "environment", header: "Environment", value: (row: ConversationSummary) => row.environment }]
      : []),
    { id: "attempts", header: "Attempts", numeric: true, value: (row) => row.attempts },
    {
      id: "span",
      header: "Lasted",
      numeric: true,
      value: spanOf,
      cell: (row) => row.attempts > 1 && formatDuration(spanOf(row)),
    },
    {
      id: "last",
      header: "Last call",
      numeric: true,
      value: (row) => row.last_time,
      cell: (row) => formatMoment(row.last_time),
    },
  ];
}
