import type { ReactNode } from "react";
import { currentLimit, requireRole } from "@/app/access";
import { PageScopeProvider } from "@/components/filters/page-scope";
import { Shell } from "@/components/shell/shell";
import { UserMenu } from "@/components/shell/user-menu";
import { describeLimit } from "@/domain/access/limit";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await requireRole("viewer");
  const limit = await currentLimit();
  return (
    <PageScopeProvider serverTime={Date.now()}>
      <Shell simulated={process.env.BINDWATCH_DEMO === "1"} userMenu={<UserMenu person={person} />}>
        {limit && <p className="wrap-anywhere text-muted text-xs">You see only: {describeLimit(limit)}.</p>}
        {children}
      </Shell>
    </PageScopeProvider>
  );
}
