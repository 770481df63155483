import type { ReactNode } from "react";
import { requireRole } from "@/app/access";
import { UserMenu } from "@/components/access/user-menu";
import { ScopeProvider } from "@/components/filters/scope";
import { Shell } from "@/components/shell/shell";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await requireRole("viewer");
  return (
    <ScopeProvider serverTime={Date.now()}>
      <Shell simulated={process.env.BINDWATCH_DEMO === "1"} userMenu={<UserMenu person={person} />}>
        {children}
      </Shell>
    </ScopeProvider>
  );
}
