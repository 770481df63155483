import type { ReactNode } from "react";
import { currentLimit, requireRole } from "@/app/access";
import { ReleasesView } from "@/components/releases/releases-view";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Releases" };

export default async function ReleasesPage(): Promise<ReactNode> {
  await requireRole("viewer");
  return (
    <>
      <PageHeader
        title="Releases"
        description="Each release against the one that served before it, by the share of its conversations with an edited history, lost thinking or a thinking error."
      />
      {(await currentLimit())?.accounts ? (
        <Notice>Releases are judged on whole services, and you are limited to some accounts.</Notice>
      ) : (
        <ReleasesView />
      )}
    </>
  );
}
