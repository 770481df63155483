import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

export default function SignInLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex max-w-sm flex-col items-center gap-6 px-4 pt-[14dvh] pb-16">
      <Logo />
      <div className="flex w-full flex-col gap-4 rounded-xl border bg-surface p-6 shadow-xs">{children}</div>
    </main>
  );
}
