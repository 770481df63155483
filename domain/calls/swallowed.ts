import { z } from "zod";
import { isToolCall } from "./progress-updates";
import { silentRunSchema } from "./silent-runs";
import { type Step, updatesIn } from "./steps";

export const SWALLOWED_LIMITS = { tools: 200, runs: 10 } as const;

const toolRowSchema = z.object({
  tool: z.string().describe("Its name, or the block's type where the sender withholds names"),
  asks_user: z.boolean().describe("Judged by its name"),
  responses: z.number().describe("Responses that call it"),
  swallowed: z.number().describe("Those of them with an update directly before it"),
  hidden: z.number().describe("Those of them in which no such update has text"),
});
export type ToolRow = z.output<typeof toolRowSchema>;

const displayRowSchema = z.object({
  display: z.string().nullable().describe("The request's `display`, or `between_tools`. Null where none was sent"),
  calls: z.number(),
  tool_call_responses: z.number(),
  swallowed_responses: z.number(),
  swallowed_hidden_responses: z.number(),
  undetermined_responses: z.number(),
  trigger_known_calls: z.number(),
  interjections: z.number(),
  swallowed_replies: z.number(),
});

const runRowSchema = silentRunSchema.omit({ last: true, tools: true }).extend({
  conversation: z.string().describe("Its label, or else the id of its first call"),
  account: z.string(),
  service: z.string(),
});
export type RunRow = z.output<typeof runRowSchema>;

export const swallowedTextSchema = z.object({
  displays: z.object({ rows: z.array(displayRowSchema) }),
  tools: z.object({ rows: z.array(toolRowSchema) }),
  runs: z.object({ rows: z.array(runRowSchema) }),
});
export type SwallowedText = z.output<typeof swallowedTextSchema>;

const ASKING =
  /\b(ask (user|human|customer|follow ?up)|(user|human) input|clarif\w+|exit plan mode)\b|^(ask|question)$/;

/** Whether a tool's name, in any spelling, says that it puts a question to the person. */
export function asksUser(tool: string): boolean {
  const words = tool.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\W_]+/g, " ");
  return ASKING.test(words.toLowerCase());
}

/** What one response adds to the row of each tool that it calls. */
export function toolsIn(
  answer: Pick<Step, "content" | "thinking_type" | "thinking_display">,
): Omit<ToolRow, "asks_user">[] {
  const updates = updatesIn(answer);
  const tools = new Set(answer.content.filter(isToolCall).map(({ name, type }) => name ?? type));
  return [...tools].map((tool) => {
    const before = updates.filter((update) => update.tool === tool);
    const swallowed = Number(before.length > 0);
    return { tool, responses: 1, swallowed, hidden: before.some(({ hasText }) => hasText) ? 0 : swallowed };
  });
}

/** The tools that updates precede. Questions come first: the update before one often held what it asks about. */
export function rankTools(rows: readonly Omit<ToolRow, "asks_user">[]): ToolRow[] {
  return rows
    .filter(({ swallowed }) => swallowed > 0)
    .map((row) => ({ ...row, asks_user: asksUser(row.tool) }))
    .sort(
      (a, b) => Number(b.asks_user) - Number(a.asks_user) || b.swallowed - a.swallowed || a.tool.localeCompare(b.tool),
    )
    .slice(0, SWALLOWED_LIMITS.tools);
}
