import { isRate, type Metrics, RATES } from "@/domain/metrics/definitions";
import type { CsvField } from "../ui/table-rows";
import type { Figure } from "./figures";
import type { Reading } from "./reading";

function noteOn({ value, text, lowerBound }: Reading): string | undefined {
  return value === null ? text : lowerBound ? "at least" : undefined;
}

/**
 * A figure in a spreadsheet: its number, a rate's counts, and a note for "≥" or for why there is no number.
 * `absent` is the note for a row without metrics.
 */
export function figureCsv<Row>(
  header: string,
  figure: Figure,
  metricsOf: (row: Row) => Metrics | undefined,
  absent = "no calls",
): CsvField<Row>[] {
  function read(row: Row): Reading {
    const metrics = metricsOf(row);
    return metrics ? figure.read(metrics) : { value: null, text: absent, lowerBound: false };
  }
  function share(row: Row): [part: number, whole: number] | undefined {
    const { value } = read(row);
    const whole = isRate(figure.metric) ? metricsOf(row)?.[RATES[figure.metric].whole] : undefined;
    // From the rate, because a figure's part need not be a metric.
    return value === null || whole == null ? undefined : [Math.round(value * whole), whole];
  }
  const counts: CsvField<Row>[] = [
    [`${header} (count)`, (row) => share(row)?.[0]],
    [`${header} (out of)`, (row) => share(row)?.[1]],
  ];
  return [
    [header, (row) => read(row).value],
    ...(figure.unit === "rate" ? counts : []),
    [`${header} (note)`, (row) => noteOn(read(row))],
  ];
}
