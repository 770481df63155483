import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RULE_TEMPLATES, templateFor } from "@/alerts/rules/templates";
import { requireRole } from "@/app/access";
import { RuleEditor } from "@/components/alerts/rule-editor";
import { PageHeader } from "@/components/ui/page-header";
import { METRICS } from "@/domain/metrics/definitions";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { DIMENSIONS } from "@/domain/metrics/dimensions";

export const metadata: Metadata = { title: "New rule" };

interface Props {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export default async function NewRulePage({ searchParams }: Props): Promise<ReactNode> {
  await requireRole("admin");
  const params = await searchParams;
  const metric = METRICS.find((name) => name === params.metric);
  const initial = {
    ...(metric ? templateFor(metric) : RULE_TEMPLATES.spike),
    name: metric ? DESCRIPTIONS[metric].name : "",
    group_by: DIMENSIONS.filter((label) => label === params.group_by),
    filters: Object.fromEntries(
      DIMENSIONS.flatMap((label) => (params[label] ? [[label, [params[label]].flat()]] : [])),
    ),
  };
  return (
    <>
      <PageHeader title="New rule" />
      <RuleEditor initial={initial} templates={RULE_TEMPLATES} />
    </>
  );
}
