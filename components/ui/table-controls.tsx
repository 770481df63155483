"use client";

import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type Options, parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { Input } from "./field";
import type { Column } from "./table-rows";

export interface TableState {
  search: string;
  sort: string;
  page: number;
}

/** A table's search, order and page, kept in the address under the table's id. */
export function useTableState(
  id: string,
  defaultSort = "",
): [TableState, (change: Partial<TableState>, options?: Options) => unknown] {
  return useQueryStates(
    {
      search: parseAsString.withDefault(""),
      sort: parseAsString.withDefault(defaultSort),
      page: parseAsInteger.withDefault(1),
    },
    { urlKeys: { search: `${id}_search`, sort: `${id}_sort`, page: `${id}_page` } },
  );
}

/** Searches the table with this id. It can stand apart from the table, such as in its card's heading. */
export function TableSearch({ id, label }: { id: string; label: string }): ReactNode {
  const [{ search }, setState] = useTableState(id);
  return (
    <Input
      type="search"
      aria-label={`Search ${label}`}
      placeholder="Search"
      className="w-full sm:w-48"
      value={search}
      onChange={(event) => setState({ search: event.target.value, page: 1 }, { history: "replace" })}
    />
  );
}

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
        column.pinned && "pinned",
      )}
    >
      {value && onSort ? (
        <button
          type="button"
          className="inline-flex min-h-6 items-center gap-1 [text-align:inherit] hover:text-ink"
          onClick={() => onSort(descendNext ? `-${id}` : id)}
        >
          <span className="wrap-anywhere line-clamp-3 w-max max-w-40 whitespace-normal">{header}</span>
          {order && <Arrow aria-hidden className="size-3" />}
        </button>
      ) : (
        header
      )}
    </th>
  );
}
