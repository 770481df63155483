"use client";

import type { ReactNode } from "react";
import { request } from "../api/request";
import { useChange } from "../api/use-api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";

export function PauseButton({ name, paused, path }: { name: string; paused: boolean; path: string }): ReactNode {
  const change = useChange(() => request(path, { method: "PATCH", body: { paused: !paused } }));
  const verb = paused ? "Resume" : "Pause";
  return (
    <>
      <Button
        variant="ghost"
        size="small"
        aria-label={`${verb} ${name}`}
        disabled={change.isPending}
        onClick={() => change.mutate()}
      >
        {verb}
      </Button>
      <Dialog open={change.isError} onClose={change.reset} title={`${name} was not changed`}>
        {change.error?.message}
      </Dialog>
    </>
  );
}
