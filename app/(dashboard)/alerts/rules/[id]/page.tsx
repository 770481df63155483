import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RULE_TEMPLATES } from "@/alerts/rules/templates";
import { requireRole } from "@/app/access";
import { StoredRuleEditor } from "@/components/alerts/stored-rule-editor";
import { PageHeader } from "@/components/ui/page-header";

export const metadata: Metadata = { title: "Edit rule" };

export default async function EditRulePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requireRole("admin");
  const { id } = await params;
  return (
    <>
      <PageHeader
        title="Edit rule"
        description="Changing more than its name or channels closes the rule's open alerts, and it starts afresh."
      />
      <StoredRuleEditor id={id} templates={RULE_TEMPLATES} />
    </>
  );
}
