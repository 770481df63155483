"use client";

import type { ReactNode } from "react";
import type { ChannelView } from "@/domain/alerts/channel";
import { request } from "../api/request";
import { useChange } from "../api/use-api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import type { Column } from "../ui/table";

/** A row's name with its buttons below. They stand in the first column, which is the one that a phone shows. */
export function nameColumn<Row extends { name: string }>(buttons: (row: Row) => ReactNode): Column<Row> {
  return {
    id: "name",
    header: "Name",
    className: "wrap-anywhere min-w-40",
    value: ({ name }) => name,
    cell: (row) => (
      <>
        <p className="font-medium">{row.name}</p>
        <div className="-ml-2 flex w-max">{buttons(row)}</div>
      </>
    ),
  };
}

interface PauseButtonProps {
  name: string;
  paused: boolean;
  route: "PATCH /api/v1/alert-rules/{id}" | "PATCH /api/v1/channels/{id}";
  id: string;
}

export function PauseButton({ name, paused, route, id }: PauseButtonProps): ReactNode {
  const change = useChange(() => request(route, { params: { id }, body: { paused: !paused } }));
  const verb = paused ? "Resume" : "Pause";
  return (
    <>
      <Button variant="ghost" size="small" aria-label={`${verb} ${name}`} onClick={() => change.mutate()}>
        {verb}
      </Button>
      <Dialog open={change.isError} onClose={change.reset} title={`${name} was not changed`}>
        {change.error?.message}
      </Dialog>
    </>
  );
}

export function TestButton({ channel: { id, name } }: { channel: ChannelView }): ReactNode {
  const test = useChange(() => request("POST /api/v1/channels/{id}/test", { params: { id } }));
  const error = test.error?.message ?? test.data?.error;
  return (
    <>
      <Button variant="ghost" size="small" aria-label={`Test ${name}`} onClick={() => test.mutate()}>
        Test
      </Button>
      <Dialog open={!test.isIdle} onClose={test.reset} title={`Test message to ${name}`}>
        {error ? (
          <Notice tone="danger">{error}</Notice>
        ) : (
          <Notice tone={test.isPending ? "neutral" : "good"}>
            {test.isPending ? "Sending…" : "The receiver took it."}
          </Notice>
        )}
      </Dialog>
    </>
  );
}
