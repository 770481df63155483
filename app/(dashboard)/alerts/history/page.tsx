import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireRole } from "@/app/access";
import { AlertHistory } from "@/components/alerts/alert-history";
import { AlertsHeader } from "@/components/alerts/alerts-header";
import { ScopeBar } from "@/components/filters/scope-bar";

export const metadata: Metadata = { title: "Alert history" };

export default async function AlertHistoryPage(): Promise<ReactNode> {
  await requireRole("viewer");
  return (
    <>
      <AlertsHeader current="History" />
      <ScopeBar />
      <AlertHistory />
    </>
  );
}
