import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Column } from "./table-rows";

interface TableHeadingProps<Row> {
  column: Column<Row>;
  sort: string;
  onSort?: (sort: string) => void;
}

export function TableHeading<Row>({ column, sort, onSort }: TableHeadingProps<Row>): ReactNode {
  const { id, header, numeric, hint, value } = column;
  const order = sort === id ? "ascending" : sort === `-${id}` ? "descending" : undefined;
  const descendNext = order ? order === "ascending" : numeric;
  const Arrow = order === "ascending" ? ArrowUp : ArrowDown;
  return (
    <th
      scope="col"
      aria-sort={order}
      title={hint}
      className={clsx(
        "h-9 whitespace-nowrap px-3 font-medium text-xs first:pl-4 last:pr-4",
        numeric ? "text-right" : "text-left",
        order ? "text-ink" : "text-muted",
      )}
    >
      {value && onSort ? (
        <button
          type="button"
          className="inline-flex h-6 items-center gap-1 hover:text-ink"
          onClick={() => onSort(descendNext ? `-${id}` : id)}
        >
          {header}
          {order && <Arrow aria-hidden className="size-3" />}
        </button>
      ) : (
        header
      )}
    </th>
  );
}
