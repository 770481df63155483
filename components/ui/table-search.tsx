"use client";

import type { ReactNode } from "react";
import { Input } from "./field";
import { useTableState } from "./use-table-state";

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
      onChange={(event) => setState({ search: event.target.value, page: 1 })}
    />
  );
}
