import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireRole } from "@/app/access";
import { Calls } from "@/components/calls/calls";
import { PageHeader } from "@/components/ui/page-header";

export const metadata: Metadata = { title: "Calls" };

export default async function CallsPage(): Promise<ReactNode> {
  await requireRole("viewer");
  return (
    <>
      <PageHeader
        title="Calls"
        description="Every attempt, newest first: its shape and the API's verdict, never its text."
      />
      <Calls />
    </>
  );
}
