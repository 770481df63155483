"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { send, withParams } from "../api/request";
import { useSingleMutation } from "../api/use-single-mutation";
import { Form } from "../ui/form";

/** In the tab's storage, because the server does not know it after every kind of failure. */
const DESTINATION = "bindwatch.sso-next";

/** Puts the page that a failed single sign-on was heading for back into the address, for either way of signing in. */
export function KeepDestination({ failed }: { failed: string }): ReactNode {
  const router = useRouter();
  useEffect(() => {
    const next = sessionStorage.getItem(DESTINATION);
    if (next && next !== "/") router.replace(withParams("/sign-in", { failed, next }));
  }, [router, failed]);
  return null;
}

export function SsoForm({ next }: { next: string }): ReactNode {
  const begin = useSingleMutation({
    mutationFn(_: unknown) {
      sessionStorage.setItem(DESTINATION, next);
      return send("POST /api/auth/sso", { body: { next } }) as Promise<{ url: string }>;
    },
    onSuccess: ({ url }) => location.assign(url),
  });
  return <Form change={begin} submit="Continue with single sign-on" />;
}
