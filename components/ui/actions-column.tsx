import type { ReactNode } from "react";
import type { Column } from "./table-rows";

/** A row's buttons, as its last column. On a phone they stay in view, one above another. */
export function actionsColumn<Row>(buttons: (row: Row) => ReactNode): Column<Row> {
  return {
    id: "actions",
    header: "Actions",
    numeric: true,
    pinned: true,
    cell: (row) => <div className="flex justify-end max-sm:flex-col max-sm:items-end">{buttons(row)}</div>,
  };
}
