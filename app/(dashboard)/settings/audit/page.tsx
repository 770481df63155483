import type { Metadata } from "next";
import type { ReactNode } from "react";
import { database } from "@/api/core/database";
import { requireRole } from "@/app/access";
import { AuditLog } from "@/components/audit/audit-log";
import { plural } from "@/components/ui/format";
import { BackLink, PageHeader } from "@/components/ui/page-header";
import { auditDaysFromEnv, listActions } from "@/db/audit/log";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditPage(): Promise<ReactNode> {
  await requireRole("admin");
  return (
    <>
      <BackLink href="/settings">Settings</BackLink>
      <PageHeader
        title="Audit log"
        description={`Changes, sign-ins and exports, newest first. Entries are kept for ${plural(auditDaysFromEnv(), "day")}.`}
      />
      <AuditLog actions={await listActions(database())} />
    </>
  );
}
