"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { Metric } from "@/domain/metrics/definitions";
import type { Group } from "@/domain/metrics/dimensions";
import type { MetricsRow } from "@/domain/metrics/query";
import { DIMENSION_NAMES, FILTER_DIMENSIONS, type FilterDimension } from "../filters/dimension-names";
import { LabelButton } from "../filters/label-button";
import { figureCsv } from "../metrics/figure-csv";
import { FigureLink } from "../metrics/figure-link";
import { figureOf } from "../metrics/figures";
import { neededFor, numberIn } from "../metrics/reading";
import { MOST_ROWS, useMetrics } from "../metrics/use-metrics";
import { Card } from "../ui/card";
import { formatCount } from "../ui/format";
import { Segmented } from "../ui/segmented";
import { QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { TableSearch } from "../ui/table-controls";

const HEADERS = {
  calls: "Calls",
  prefix_mismatch_rate: "Prefix mismatch",
  model_mismatch_rate: "Model mismatch",
  dropped_blocks: "Dropped blocks",
  breaks: "Breaks",
  swallowed_hidden_rate: "Hidden text",
  coverage: "Coverage",
} as const satisfies Partial<Record<Metric, string>>;
const SHOWN = Object.keys(HEADERS) as (keyof typeof HEADERS)[];

/** Services name their releases alike, so a release stands with its service. */
function labelsOf(by: FilterDimension): FilterDimension[] {
  return by === "release" ? ["release", "service"] : [by];
}

function columnsOf(labels: readonly FilterDimension[]): Column<MetricsRow>[] {
  const groupOf = (row: MetricsRow): Group => Object.fromEntries(labels.map((label) => [label, row[label]]));
  return [
    ...labels.map(
      (label, index): Column<MetricsRow> => ({
        id: label,
        header: DIMENSION_NAMES[label],
        value: (row) => row[label],
        cell: (row) => (
          <LabelButton dimension={label} value={row[label] ?? ""} also={index === 0 ? groupOf(row) : undefined} />
        ),
      }),
    ),
    ...SHOWN.map((metric): Column<MetricsRow> => {
      const figure = figureOf(metric);
      return {
        id: metric,
        header: HEADERS[metric],
        hint: figure.meaning,
        numeric: true,
        value: (row) => numberIn(row, metric),
        csv: figureCsv(HEADERS[metric], figure, (row) => row),
        cell: (row) => (
          <FigureLink
            figure={figure}
            row={row}
            group={groupOf(row)}
            className={row[metric] ? "font-medium" : "text-muted"}
            detailClassName="block"
          />
        ),
      };
    }),
  ];
}

function BreakdownTable({ by }: { by: FilterDimension }): ReactNode {
  const labels = labelsOf(by);
  const query = useMetrics({ group_by: labels.join(), metrics: neededFor(SHOWN).join(), limit: MOST_ROWS });
  return (
    <QueryView query={query} height={320}>
      {({ rows, truncated }) => (
        <Table
          id={`by_${by}`}
          label={`By ${by}`}
          rows={rows}
          columns={columnsOf(labels)}
          rowKey={(row) => JSON.stringify(labels.map((label) => row[label]))}
          defaultSort="-calls"
          searchable={false}
          note={truncated && `Only the ${formatCount(rows.length)} busiest are listed: use Filter to reach the others.`}
        />
      )}
    </QueryView>
  );
}

export function Breakdown(): ReactNode {
  const [by, setBy] = useQueryState("by", parseAsStringLiteral(FILTER_DIMENSIONS).withDefault("account"));
  const options = FILTER_DIMENSIONS.map((value) => ({ value, label: DIMENSION_NAMES[value] }));
  return (
    <Card
      flush
      title="Breakdown"
      description="Press a name to filter the page, or a number to see what is behind it."
      actions={
        <>
          <Segmented label="Break down by" value={by} options={options} onChange={setBy} />
          <TableSearch id={`by_${by}`} label={`by ${by}`} />
        </>
      }
    >
      <BreakdownTable key={by} by={by} />
    </Card>
  );
}
