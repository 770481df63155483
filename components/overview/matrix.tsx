"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { Metric } from "@/domain/metrics/definitions";
import { DESCRIBED_METRICS, DESCRIPTIONS } from "@/domain/metrics/descriptions";
import type { MetricsResult, MetricsRow } from "@/domain/metrics/query";
import { LabelButton } from "../filters/label-button";
import { figureCsv } from "../metrics/figure-csv";
import { FigureLink } from "../metrics/figure-link";
import { figureOf } from "../metrics/figures";
import { countBehind, neededFor, numberIn } from "../metrics/reading";
import { MOST_ROWS, useMetrics } from "../metrics/use-metrics";
import { Card } from "../ui/card";
import { Select } from "../ui/field";
import { formatCount } from "../ui/format";
import { QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { TableSearch } from "../ui/table-controls";

const MOST_MODELS = 12;
/** Darker than this, and the text on a cell loses its contrast. */
const DEEPEST_PERCENT = 38;

type AccountRow = [account: string, cells: Map<string, MetricsRow>];

function MatrixTable({ metric, data }: { metric: Metric; data: MetricsResult }): ReactNode {
  const figure = figureOf(metric);
  const accounts = new Map<string, Map<string, MetricsRow>>();
  for (const row of data.rows) {
    const { account = "", model = "" } = row;
    accounts.set(account, (accounts.get(account) ?? new Map()).set(model, row));
  }
  const models = [...new Set(data.rows.map(({ model = "" }) => model))];
  const highest = Math.max(...data.rows.map((row) => numberIn(row, metric) ?? 0)) || 1;

  const absent = data.truncated ? "not loaded" : "no calls";

  function drawCell(row: MetricsRow | undefined): ReactNode {
    if (!row)
      return (
        <span className="px-2 text-muted" title={absent}>
          {data.truncated ? "…" : "–"}
        </span>
      );
    const depth = Math.sqrt((numberIn(row, metric) ?? 0) / highest) * DEEPEST_PERCENT;
    return (
      <div
        className="flex min-h-9 flex-col justify-center rounded px-2"
        style={{ background: `color-mix(in srgb, ${figure.color} ${depth}%, transparent)` }}
      >
        <FigureLink
          figure={figure}
          row={row}
          group={{ account: row.account, model: row.model }}
          className="font-medium"
          detailClassName="block text-ink/80!"
        />
      </div>
    );
  }

  const columns: Column<AccountRow>[] = [
    {
      id: "account",
      header: "Account",
      value: ([account]) => account,
      cell: ([account]) => <LabelButton dimension="account" value={account} />,
    },
    ...models
      .slice(0, MOST_MODELS)
      .sort()
      .map(
        (model): Column<AccountRow> => ({
          id: `model.${model}`,
          header: model,
          csv: figureCsv(`${model} ${metric}`, figure, ([, cells]) => cells.get(model), absent),
          numeric: true,
          className: "px-0.5! py-0.5! last:pr-2!",
          value: ([, cells]) => {
            const row = cells.get(model);
            return row && numberIn(row, metric);
          },
          cell: ([, cells]) => drawCell(cells.get(model)),
        }),
      ),
  ];
  const notes = [
    data.truncated && `Only the ${formatCount(data.rows.length)} largest cells are loaded: filter to see the others.`,
    models.length > MOST_MODELS && `Only ${MOST_MODELS} of ${formatCount(models.length)} models are shown.`,
  ];
  return (
    <Table
      id="matrix"
      searchable={false}
      pageSize={6}
      label="Account by model"
      rows={[...accounts]}
      columns={columns}
      rowKey={([account]) => account}
      note={notes.filter(Boolean).join(" ")}
    />
  );
}

function MatrixQuery({ metric }: { metric: Metric }): ReactNode {
  const query = useMetrics({
    group_by: "account,model",
    metrics: neededFor([metric]).join(),
    sort: countBehind(metric),
    limit: MOST_ROWS,
  });
  return (
    <QueryView query={query} height={320}>
      {(data) => <MatrixTable metric={metric} data={data} />}
    </QueryView>
  );
}

export function Matrix(): ReactNode {
  const [metric, setMetric] = useQueryState(
    "matrix",
    parseAsStringLiteral(DESCRIBED_METRICS).withDefault("prefix_mismatch_rate"),
  );
  const picker = (
    <Select
      aria-label="Metric of the matrix"
      value={metric}
      onChange={(event) => setMetric(event.target.value as Metric)}
    >
      {DESCRIBED_METRICS.map((name) => (
        <option key={name} value={name}>
          {DESCRIPTIONS[name].name}
        </option>
      ))}
    </Select>
  );
  return (
    <Card
      flush
      title="Account by model"
      description={DESCRIPTIONS[metric].meaning}
      actions={
        <>
          {picker}
          <TableSearch id="matrix" label="accounts of the matrix" />
        </>
      }
    >
      <MatrixQuery key={metric} metric={metric} />
    </Card>
  );
}
