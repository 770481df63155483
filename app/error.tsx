"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { Logo } from "@/components/shell/logo";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

const POLL_MS = 3_000;

/** Next hides a server error's message from the browser, so this asks the health route what is wrong. */
export default function ErrorPage(): ReactNode {
  const { error } = useApi("/api/v1/health", {}, { refreshMs: POLL_MS });
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center">
      <h1>
        <Logo />
      </h1>
      <Empty title="This page could not be shown" action={<Button onClick={() => location.reload()}>Try again</Button>}>
        <p role="alert">{error?.message ?? "If it happens again, the server's log has the details."}</p>
      </Empty>
    </main>
  );
}
