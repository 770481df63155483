import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { currentLimit, requireRole } from "@/app/access";
import { CauseView } from "@/components/causes/cause-view";
import { hasRole } from "@/domain/access/roles";
import { CAUSES } from "@/domain/causes/causes";

export const metadata = { title: "Cause" };

interface Props {
  params: Promise<{ cause: string }>;
}

export default async function CausePage({ params }: Props): Promise<ReactNode> {
  const { role } = await requireRole("viewer");
  const name = (await params).cause;
  const cause = CAUSES.find((known) => known === name) ?? notFound();
  const canChange = hasRole(role, "responder") && !(await currentLimit())?.accounts;
  return <CauseView cause={cause} canChange={canChange} />;
}
