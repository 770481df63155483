import type { Executor } from "@/db/client";
import { readPage } from "@/db/conversations/list-conversations";
import type { ExportFormat } from "@/domain/calls/record";
import { CONVERSATION_LIMITS, type ConversationSummary } from "@/domain/conversations/conversation";
import type { ConversationsQuery, Cursor } from "@/domain/conversations/query";
import { streamExport } from "../core/export";
import { select } from "./select";

const FIELDS = [
  ...(["last_time", "state", "cause", "account", "environment", "service", "attempts", "helper_calls"] as const),
  ...(["rejected", "rejected_since_answer", "failed", "cut_off", "breaks", "stripped_blocks"] as const),
  ...(["prefix_mismatches", "model_mismatches", "other_mismatches"] as const),
  ...(["hidden_responses", "swallowed_replies", "empty_responses", "outlined", "reporting"] as const),
];

async function* pagesOf(db: Executor, query: ConversationsQuery): AsyncGenerator<ConversationSummary[], void> {
  const selection = await select(db, query);
  let cursor: Cursor | undefined;
  do {
    const { rows, next } = await readPage(db, selection, { cursor, limit: CONVERSATION_LIMITS.rows });
    yield rows;
    cursor = next;
  } while (cursor);
}

export function exportConversations(db: Executor, query: ConversationsQuery, format: ExportFormat): Promise<Response> {
  return streamExport({
    name: "conversations",
    format,
    columns: ["label", "first_call", "first_time", ...FIELDS, "models"],
    cells: (row) => [
      row.label,
      row.first_call.id,
      row.first_call.time,
      ...FIELDS.map((field) => row[field]),
      row.models.join(" "),
    ],
    pages: pagesOf(db, query),
  });
}
