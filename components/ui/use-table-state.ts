"use client";

import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";

interface TableState {
  search: string;
  sort: string;
  page: number;
}

/** A table's search, order and page, kept in the address under the table's id. */
export function useTableState(id: string, defaultSort = ""): [TableState, (change: Partial<TableState>) => unknown] {
  return useQueryStates(
    {
      search: parseAsString.withDefault(""),
      sort: parseAsString.withDefault(defaultSort),
      page: parseAsInteger.withDefault(1),
    },
    { urlKeys: { search: `${id}_search`, sort: `${id}_sort`, page: `${id}_page` } },
  );
}
