import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireRole } from "@/app/access";
import { AlertsHeader } from "@/components/alerts/alerts-header";
import { ChannelsCard } from "@/components/alerts/channels-card";

export const metadata: Metadata = { title: "Channels" };

export default async function ChannelsPage(): Promise<ReactNode> {
  const canEdit = (await requireRole("viewer")).role === "admin";
  return (
    <>
      <AlertsHeader current="Channels" />
      <ChannelsCard canEdit={canEdit} />
    </>
  );
}
