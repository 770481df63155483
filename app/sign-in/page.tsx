import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { localPath } from "@/auth/origins";
import { passwordsAreOn, ssoFromEnv } from "@/auth/sso/settings";
import { SignInForm } from "@/components/sign-in/forms";
import { KeepDestination, SsoForm } from "@/components/sign-in/sso-form";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { describeSsoFailure } from "@/domain/access/sso-failures";
import { currentPerson } from "../access";

export const metadata: Metadata = { title: "Sign in" };

interface SignInPageProps {
  searchParams: Promise<{ next?: unknown; failed?: unknown; "old-demo-link"?: unknown }>;
}

export default async function SignInPage({ searchParams }: SignInPageProps): Promise<ReactNode> {
  const params = await searchParams;
  const next = localPath(params.next);
  if (await currentPerson()) redirect(next);
  const failure = describeSsoFailure(params.failed);
  const [sso, passwords] = [ssoFromEnv(), passwordsAreOn()];
  return (
    <>
      <PageHeader title="Sign in" />
      {"old-demo-link" in params && (
        <Notice tone="warning">That demo link is from an earlier start. Open the one that was printed last.</Notice>
      )}
      {failure && <Notice tone="danger">{failure}</Notice>}
      {failure && !params.next && <KeepDestination failed={String(params.failed)} />}
      {sso && <SsoForm next={next} />}
      {sso && passwords && <p className="border-t pt-4 text-muted">Or sign in with a password.</p>}
      {passwords && <SignInForm next={next} />}
      <div className="flex flex-col gap-2 border-t pt-4 text-muted text-xs">
        {!sso && (
          <p>
            First time here? Open your invitation. For the first admin, run{" "}
            <code className="whitespace-nowrap">bindwatch admin first-steps</code> on the server.
          </p>
        )}
        <p>
          {passwords
            ? "Lost your password? Ask an admin for a reset link, or run"
            : "If the identity provider is down, run"}{" "}
          <code className="whitespace-nowrap">bindwatch admin recover EMAIL</code> on the server.
        </p>
      </div>
    </>
  );
}
