import type { Metadata } from "next";
import type { ReactNode } from "react";
import { database } from "@/api/core/database";
import { DEAD_LINK, isUsable, peekLink } from "@/auth/links";
import { domainOf } from "@/auth/sso/identity";
import { passwordsAreOn, ssoFromEnv } from "@/auth/sso/settings";
import { AcceptForm } from "@/components/sign-in/forms";
import { SsoForm } from "@/components/sign-in/sso-form";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import type { OpenLink } from "@/db/access/links";
import { A_ROLE } from "@/domain/access/roles";

export const metadata: Metadata = { title: "Choose a password" };

function heading({ purpose, role }: OpenLink): { title: string; description: string } {
  if (purpose === "first_admin") {
    return { title: "Create the first admin", description: "You can invite the rest of the team afterwards." };
  }
  if (purpose === "recovery") return { title: "Recover admin access", description: "This makes you an admin." };
  if (purpose === "reset") return { title: "Choose a new password", description: "This signs you out elsewhere." };
  return { title: "Join the team", description: `You are invited as ${A_ROLE[role ?? "viewer"]}.` };
}

interface AcceptPageProps {
  searchParams: Promise<{ token?: unknown }>;
}

export default async function AcceptPage({ searchParams }: AcceptPageProps): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const link = await peekLink(database(), token);
  if (!link) {
    return (
      <>
        <PageHeader title="This link no longer works" description={DEAD_LINK} />
        <ButtonLink href="/sign-in">Sign in</ButtonLink>
      </>
    );
  }
  if (!isUsable(link)) {
    return (
      <>
        <PageHeader title="Sign in" description={`Passwords are turned off. Use single sign-on as ${link.email}.`} />
        <SsoForm next="/" />
      </>
    );
  }
  const offersSso = link.purpose === "invitation" && ssoFromEnv()?.domains.includes(domainOf(link.email ?? ""));
  return (
    <>
      <PageHeader {...heading(link)} />
      {offersSso && (
        <>
          <SsoForm next="/" />
          <p className="border-t pt-4 text-muted">Or choose a password.</p>
        </>
      )}
      <AcceptForm
        token={token}
        email={link.email}
        asksName={link.purpose === "first_admin" || link.purpose === "invitation"}
        asksPassword={passwordsAreOn()}
      />
    </>
  );
}
