import { z } from "zod";
import { INCIDENT_STATES } from "@/domain/alerts/incident";
import { CAUSE_DESCRIPTIONS, CAUSES } from "@/domain/causes/causes";
import type { CauseKey } from "@/domain/causes/status";
import { claudeCodeAdvice, isClaudeCode } from "@/domain/claude-code";
import { ApiError } from "@/domain/errors";
import { fixFor } from "@/domain/fixes/fix";
import { LANGUAGES } from "@/domain/fixes/framework";
import { FRAMEWORK_IDS, type FrameworkId } from "@/domain/fixes/frameworks";
import { isRefusal, REFUSAL_OUTCOMES } from "@/domain/fixes/now";
import type { Situation } from "@/domain/fixes/situation";
import { METRICS } from "@/domain/metrics/definitions";
import { DIMENSIONS } from "@/domain/metrics/dimensions";
import { causeLink, conversationLink } from "@/domain/page-links";
import { comparisonQuerySchema } from "@/domain/releases/comparison";
import { DAY_MS, INTERVALS, parseTime, toIso } from "@/domain/time";
import { getIncidents } from "../alerts/incidents";
import { getWaste } from "../calls/cost";
import { getMetrics } from "../calls/metrics";
import { getCauseAdvice, getCauseDetail } from "../causes/cause-pages";
import { getCauses } from "../causes/causes";
import { getComparison, getConversations, getConversationTimeline } from "../conversations/conversations";
import type { Runnable } from "../core/run";
import { getReleaseComparison } from "../releases/releases";

/** Runs a reading operation as the agent's key. */
export type Read = <Declared extends Runnable & { route: `GET ${string}` }>(
  declared: Declared,
  query: object,
) => Promise<z.output<NonNullable<Declared["result"]>>>;

interface Tool<Input extends z.ZodType> {
  description: string;
  input: Input;
  run(input: z.output<Input>, context: { read: Read; origin: string }): Promise<object>;
}

function tool<Input extends z.ZodType>(declared: Tool<Input>): Tool<Input> {
  return declared;
}

const DEFAULT_DAYS = 7;
/** Every row takes room in the agent's context. */
const DEFAULT_ROWS = 20;

const label = z.string().optional();
const labels = Object.fromEntries(DIMENSIONS.map((name) => [name, label]));
const limit = z.int().min(1).max(500).default(DEFAULT_ROWS);
const range = {
  from: z.string().optional().describe(`ISO 8601. By default ${DEFAULT_DAYS} days before \`to\``),
  to: z.string().optional().describe("ISO 8601. By default now"),
};

function withRange<Given extends { from?: string; to?: string }>(given: Given): Given & { from: string; to: string } {
  const to = given.to ?? toIso(Date.now());
  return { ...given, to, from: given.from ?? toIso((parseTime(to) ?? Date.now()) - DEFAULT_DAYS * DAY_MS) };
}

function explain({ cause, service }: CauseKey, situation: Situation, picked?: FrameworkId): object {
  const { title, sentence } = CAUSE_DESCRIPTIONS[cause];
  const { text, language, code, written_for } = fixFor(cause, situation, picked);
  const inSdks = Object.fromEntries(LANGUAGES.map((sdk) => [sdk, fixFor(cause, situation, sdk).code]));
  const fix = isClaudeCode(service)
    ? { advice: claudeCodeAdvice(cause) }
    : { advice: text, written_for, ...inSdks, [language]: code };
  return { title, what_happened: sentence, called_from: situation.framework, fix };
}

/** What to do now about a cause that gives 400s. */
async function stopGap(read: Read, { environment, service, cause, path }: CauseKey, scope: object): Promise<object> {
  const { now } = await read(getCauseAdvice, { ...scope, environment, service, cause, path });
  return now ? { now } : {};
}

export const TOOLS = {
  list_incidents: tool({
    description:
      "Lists incidents, newest first: what broke, since which release, the last good release, and the leading cause to pass to get_cause. The harm began at `impact.first_affected_at`; `began_at` is only the start of the first alert's window.",
    input: z.strictObject({ state: z.enum(INCIDENT_STATES).optional(), environment: label, service: label, limit }),
    run: (input, { read }) => read(getIncidents, input),
  }),

  list_causes: tool({
    description:
      "Lists the edits behind lost or refused thinking. Each row's environment, service, cause and path identify it for get_cause.",
    input: z.strictObject({ ...range, ...labels, limit }),
    async run(input, { read }) {
      const query = withRange(input);
      const { rows, truncated = false } = await read(getCauses, query);
      const { limit: _limit, ...scope } = query;
      const titled = [];
      for (const { trend: _trend, ...row } of rows) {
        const has400s = REFUSAL_OUTCOMES.some((outcome) => row.outcomes[outcome] > 0);
        const now = has400s ? await stopGap(read, row, scope) : {};
        titled.push({ ...now, title: CAUSE_DESCRIPTIONS[row.cause].title, ...row });
      }
      return { from: query.from, to: query.to, rows: titled, truncated };
    },
  }),

  get_cause: tool({
    description:
      "Explains one cause: what to do now about its 400s; the edit, as the difference between the last good request and the first bad one; the lasting fix, for the framework that made the call; who is affected; and the estimated cost.",
    input: z.strictObject({
      environment: z.string(),
      service: z.string(),
      cause: z.enum(CAUSES),
      path: z.string().nullable().describe("The row's `path`, or null if it has none"),
      framework: z
        .enum(FRAMEWORK_IDS)
        .optional()
        .describe("Write the fix for this one. `typescript` and `python` are the Anthropic SDKs"),
      ...range,
    }),
    async run({ framework, ...input }, { read, origin }) {
      const query = withRange(input);
      const { now, situation } = await read(getCauseAdvice, query);
      const { summary: whole, hit, examples } = await read(getCauseDetail, query);
      const { trend: _trend, ...summary } = whole;
      const [example] = examples;
      return {
        ...(now && { now }),
        from: query.from,
        to: query.to,
        ...explain(summary, situation, framework),
        summary,
        affected: hit,
        edit: example ? await read(getComparison, { call: example.id, time: example.time }) : null,
        examples,
        waste: await read(getWaste, { ...query, path: summary.path ?? undefined }),
        url: origin + causeLink(summary),
      };
    },
  }),

  get_conversation: tool({
    description:
      "Reads one conversation without its content: its state, its findings, and a page of its calls, which opens on the call asked for.",
    input: z.strictObject({
      id: z.string().trim().min(1).describe("A message id, request id or conversation label"),
      page: z.int().min(1).optional(),
    }),
    async run({ id, page }, { read, origin }) {
      const [found, ...others] = (await read(getConversations, withRange({ search: id, to: undefined }))).rows;
      if (!found) throw new ApiError(404, "not_found", "No stored call has this id or label.");
      const { id: call, time } = found.matched_call;
      const { calls, ...timeline } = await read(getConversationTimeline, { call, time, page });
      const refusal = timeline.findings.findLast(({ outcome }) => isRefusal(outcome));
      const since = refusal && withRange({ from: refusal.time, to: undefined });
      return {
        ...(since && found.state === "stuck" && (await stopGap(read, refusal.key, since))),
        ...timeline,
        calls: calls.map(({ id, time, release, model, status, error_kind, trigger, content, counts }) => ({
          ...{ id, time, release, model, status, error_kind, trigger, counts },
          blocks: content.map(({ type }) => type),
        })),
        other_matches: others.map(({ matched_call, environment, service }) => ({
          ...matched_call,
          environment,
          service,
        })),
        url: origin + conversationLink(found.matched_call),
      };
    },
  }),

  get_metrics: tool({
    description:
      "Counts calls, mismatches, dropped blocks, swallowed text and tokens, by label and time. Rates are fractions. Null means unknown, not zero.",
    input: z.strictObject({
      ...range,
      ...labels,
      metrics: z.array(z.enum(METRICS)).min(1).optional().describe("By default all"),
      group_by: z.array(z.enum(DIMENSIONS)).optional(),
      interval: z.enum(INTERVALS).optional(),
      sort: z.enum(METRICS).optional().describe("Ranks the rows, most first. By default `calls`"),
      limit: limit.default(100),
    }),
    run: (input, { read }) => read(getMetrics, withRange(input)),
  }),

  judge_release: tool({
    description: "Judges a release against the one before it: worse, no_worse or undecided, with the causes.",
    input: comparisonQuerySchema,
    run: (input, { read }) => read(getReleaseComparison, input),
  }),
};
