import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireRole } from "@/app/access";
import { AlertsHeader } from "@/components/alerts/alerts-header";
import { RulesCard } from "@/components/alerts/rules-card";

export const metadata: Metadata = { title: "Alert rules" };

export default async function RulesPage(): Promise<ReactNode> {
  const canEdit = (await requireRole("viewer")).role === "admin";
  return (
    <>
      <AlertsHeader current="Rules" />
      <RulesCard canEdit={canEdit} />
    </>
  );
}
