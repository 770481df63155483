import type { ReactNode } from "react";
import { ScopeProvider } from "@/components/filters/scope";
import { Shell } from "@/components/shell/shell";

export default function DashboardLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <ScopeProvider serverTime={Date.now()}>
      <Shell simulated={process.env.BINDWATCH_DEMO === "1"}>{children}</Shell>
    </ScopeProvider>
  );
}
