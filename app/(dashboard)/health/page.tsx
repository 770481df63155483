import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireRole } from "@/app/access";
import { HealthView } from "@/components/health/health-view";
import { PageHeader } from "@/components/ui/page-header";

export const metadata: Metadata = { title: "Health" };

export default async function HealthPage(): Promise<ReactNode> {
  await requireRole("viewer");
  return (
    <>
      <PageHeader title="Health" description="Whether Bindwatch itself is seeing every call, and keeping up." />
      <HealthView />
    </>
  );
}
