import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export default function NotFoundPage(): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center">
      <h1>
        <Logo />
      </h1>
      <Empty title="There is no such page" action={<ButtonLink href="/">Go to the overview</ButtonLink>} />
    </main>
  );
}
