"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { deriveMetrics, type Metrics } from "@/domain/metrics/definitions";
import type { Group } from "@/domain/metrics/dimensions";
import { DIMENSION_NAMES } from "../filters/dimension-names";
import { LabelButton } from "../filters/label-button";
import { figureCsv } from "../metrics/figure-csv";
import { FigureLink } from "../metrics/figure-link";
import { type Figure, figureOf, SUMMARISED } from "../metrics/figures";
import { neededFor } from "../metrics/reading";
import { MOST_ROWS, useMetrics } from "../metrics/use-metrics";
import { Card } from "../ui/card";
import { formatCount } from "../ui/format";
import { Segmented } from "../ui/segmented";
import { QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import type { BreakdownProps } from "./breakdown";

const SPLITS = ["account", "model", "service", "display"] as const;
type Split = (typeof SPLITS)[number];
const NAMES = { ...DIMENSION_NAMES, display: "Display setting" };

const FIGURES: readonly Figure[] = [
  figureOf("swallowed_hidden_rate", "Hidden"),
  SUMMARISED,
  figureOf("swallowed_reply_rate", "Swallowed replies"),
  figureOf("undetermined_responses", "Undetermined"),
  figureOf("tool_call_responses"),
];

interface Row {
  name: string;
  metrics: Metrics;
  /** Absent for a display setting, by which calls cannot be listed. */
  group?: Group;
}

function FigureCell({ figure, row }: { figure: Figure; row: Row }): ReactNode {
  const { value, text, detail } = figure.read(row.metrics);
  const className = value ? "font-medium" : "text-muted";
  if (row.group) {
    return <FigureLink {...{ figure, className }} row={row.metrics} group={row.group} detailClassName="block" />;
  }
  return (
    <>
      <span className={className}>{text}</span>
      {detail && <span className="block text-muted text-xs"> {detail}</span>}
    </>
  );
}

function IncidenceTable({ by, rows, note }: { by: Split; rows: Row[]; note?: string }): ReactNode {
  const columns: Column<Row>[] = [
    {
      id: by,
      header: NAMES[by],
      value: ({ name }) => name,
      cell: ({ name }) =>
        by === "display" ? (
          <p className="cell-name font-medium">{name}</p>
        ) : (
          <LabelButton dimension={by} value={name} />
        ),
    },
    ...FIGURES.map(
      (figure): Column<Row> => ({
        id: figure.id,
        header: figure.label,
        hint: figure.meaning,
        numeric: true,
        value: ({ metrics }) => figure.read(metrics).value,
        csv: figureCsv(figure.label, figure, ({ metrics }) => metrics),
        cell: (row) => <FigureCell figure={figure} row={row} />,
      }),
    ),
  ];
  return (
    <Table
      id={`by_${by}`}
      label={`Swallowed text by ${by}`}
      {...{ rows, columns, note }}
      rowKey={({ name }) => name}
      searchable={false}
    />
  );
}

function ByLabel({ by }: { by: Exclude<Split, "display"> }): ReactNode {
  const metrics = neededFor(FIGURES.map(({ metric }) => metric)).join();
  const query = useMetrics({ group_by: by, metrics, sort: "swallowed_responses", limit: MOST_ROWS });
  return (
    <QueryView query={query} height={320}>
      {({ rows, truncated }) => (
        <IncidenceTable
          by={by}
          rows={rows.map((row) => ({ name: row[by] ?? "", metrics: row, group: { [by]: row[by] } }))}
          note={truncated ? `Only the ${formatCount(rows.length)} with the most are listed.` : undefined}
        />
      )}
    </QueryView>
  );
}

function ByDisplay({ breakdown }: BreakdownProps): ReactNode {
  return (
    <QueryView query={breakdown} height={160}>
      {({ displays }) => (
        <IncidenceTable
          by="display"
          rows={displays.rows.map(({ display, ...counts }) => ({
            name: display ?? "not set or not known",
            metrics: deriveMetrics(counts),
          }))}
        />
      )}
    </QueryView>
  );
}

export function Incidence({ breakdown }: BreakdownProps): ReactNode {
  const [by, setBy] = useQueryState("by", parseAsStringLiteral(SPLITS).withDefault("account"));
  const options = SPLITS.map((value) => ({ value, label: NAMES[value] }));
  return (
    <Card
      flush
      title="Where it happens"
      description="Unless a request asks for updates, they are told from reasoning by position alone, so some are missed."
      actions={<Segmented label="Break down by" value={by} options={options} onChange={setBy} />}
    >
      {by === "display" ? <ByDisplay breakdown={breakdown} /> : <ByLabel key={by} by={by} />}
    </Card>
  );
}
