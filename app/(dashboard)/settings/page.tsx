import type { Metadata } from "next";
import type { ReactNode } from "react";
import { database } from "@/api/core/database";
import { requireRole } from "@/app/access";
import { passwordsAreOn, ssoFromEnv } from "@/auth/sso/settings";
import { EraseCard } from "@/components/settings/erase-card";
import { GroupsCard } from "@/components/settings/groups-card";
import { KeysCard } from "@/components/settings/keys-card";
import { PasswordCard } from "@/components/settings/password-card";
import { PeopleCard } from "@/components/settings/people-card";
import { PricesCard } from "@/components/settings/prices-card";
import { SecretsNotice } from "@/components/settings/secrets-notice";
import { TraceLinkCard } from "@/components/settings/trace-link-card";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { findPassword } from "@/db/access/people";
import { listChannels } from "@/db/alerts/channels";
import { A_ROLE } from "@/domain/access/roles";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  const person = await requireRole("viewer");
  const isAdmin = person.role === "admin";
  const [sso, passwords] = [ssoFromEnv(), passwordsAreOn()];
  const hasPassword = passwords && (await findPassword(database(), person.email)) !== undefined;
  const channels = isAdmin ? await listChannels(database()) : [];
  return (
    <>
      <PageHeader
        title="Settings"
        description={`Signed in as ${person.email}.`}
        actions={isAdmin && <ButtonLink href="/settings/audit">Audit log</ButtonLink>}
      />
      {isAdmin ? (
        <>
          <SecretsNotice lockedChannels={channels.filter(({ locked }) => locked).length} />
          <KeysCard />
          <PeopleCard
            ownId={person.id}
            waysIn={{ passwords, sso: sso && { domains: sso.domains, byGroups: sso.groups !== undefined } }}
          />
          {sso && <GroupsCard />}
          <PricesCard />
          <TraceLinkCard />
        </>
      ) : (
        <Notice>
          You are {A_ROLE[person.role]}.{" "}
          {person.role === "responder" && "You can silence alerts, acknowledge incidents and set a cause's status. "}
          Only an admin can manage keys and people, change rules, channels, prices and the trace link, or erase data.
        </Notice>
      )}
      <div className="grid items-start gap-4 md:grid-cols-2">
        {hasPassword && <PasswordCard email={person.email} />}
        {isAdmin && <EraseCard />}
      </div>
    </>
  );
}
