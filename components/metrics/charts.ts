import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { type Figure, figureOf, SUMMARISED } from "./figures";

export interface Chart {
  /** Names the chart's state in the address. */
  id: string;
  title: string;
  description: string;
  figures: readonly [Figure, ...Figure[]];
  /** Stated with the chart, and drawn only when it is split. */
  beside?: readonly Figure[];
  stacked?: boolean;
}

export const MISMATCH_CHART: Chart = {
  id: "mismatch",
  title: "Mismatch rate",
  description:
    "Prefix: your application changed the history. Model: the call went to a model that may not read that thinking.",
  figures: [figureOf("prefix_mismatch_rate", "Prefix"), figureOf("model_mismatch_rate", "Model")],
  beside: [figureOf("other_mismatch_calls", "Calls with other reasons")],
};

export const OUTCOMES_CHART: Chart = {
  id: "outcomes",
  title: "Prefix outcomes",
  description: "What the API did with calls whose history had changed.",
  figures: [
    figureOf("prefix_rejected_calls", "Rejected"),
    figureOf("prefix_dropped_calls", "Dropped"),
    figureOf("prefix_allowed_calls", "Allowed"),
  ],
  stacked: true,
};

export const DROPPED_CHART: Chart = {
  id: "dropped",
  title: "Dropped blocks",
  description: "Thinking that the model did not see, counted on every replay.",
  figures: [
    figureOf("prefix_dropped_blocks", "Prefix"),
    figureOf("model_dropped_blocks", "Model"),
    figureOf("other_dropped_blocks", "Other"),
  ],
  stacked: true,
};

export const BREAKS_CHART: Chart = {
  id: "breaks",
  title: "New breaks",
  description: "Each edit to a history, counted once, on the first call to carry it.",
  figures: [figureOf("breaks")],
  beside: [figureOf("newly_stale_blocks"), figureOf("stripped_blocks")],
  stacked: true,
};

export const SWALLOWED_CHART: Chart = {
  id: "swallowed",
  title: "Swallowed text",
  description: "Notes between tool calls that came back as thinking.",
  figures: [figureOf("swallowed_hidden_rate", "Hidden"), SUMMARISED],
  beside: [figureOf("swallowed_replies", "Replies"), figureOf("undetermined_responses", "Undetermined")],
  stacked: true,
};

export const COVERAGE_CHART: Chart = {
  id: "coverage",
  title: "Coverage",
  description: "Calls on which the API said whether thinking was lost.",
  figures: [figureOf("coverage", "Reporting")],
};

export const ERRORS_CHART: Chart = {
  id: "errors",
  title: DESCRIPTIONS.thinking_error_calls.name,
  description: "Failed calls and token counts that were refused over their thinking. They are in no rate.",
  figures: [figureOf("thinking_error_calls", "Thinking errors")],
  beside: [figureOf("failed_calls", "All failed calls")],
  stacked: true,
};
