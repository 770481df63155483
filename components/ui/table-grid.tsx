import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "./format";
import { TableHeading } from "./table-controls";
import type { Column } from "./table-rows";

interface GridProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  rowKey: (row: Row) => string;
  sort?: string;
  onSort?: (sort: string) => void;
}

function draw<Row>({ cell, value }: Column<Row>, row: Row): ReactNode {
  if (cell) return cell(row);
  const shown = value?.(row);
  return typeof shown === "number" ? formatCount(shown) : shown;
}

/** Just the rows given, for a list that the server searches and pages. */
export function Grid<Row>({ label, rows, columns, rowKey, sort = "", onSort }: GridProps<Row>): ReactNode {
  const drawn = columns.filter((column) => !column.csvOnly);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table
    <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} className="w-full">
        <thead className="border-y bg-page/60">
          <tr>
            {drawn.map((column) => (
              <TableHeading key={column.id} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} className="h-10 border-b hover:bg-page/60">
              {drawn.map((column) => (
                <td
                  key={column.id}
                  className={clsx(
                    "px-3 py-1.5 first:pl-4 last:pr-4",
                    column.numeric && "whitespace-nowrap text-right tabular-nums",
                    column.pinned && "pinned",
                    column.className,
                  )}
                >
                  {draw(column, row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
