import type { ReactNode } from "react";
import { Badge } from "../ui/badge";
import { Logo } from "./logo";
import { Navigation } from "./navigation";

interface ShellProps {
  simulated: boolean;
  userMenu: ReactNode;
  children: ReactNode;
}

export function Shell({ simulated, userMenu, children }: ShellProps): ReactNode {
  return (
    <div className="lg:flex">
      <a href="#main" className="floating fixed -top-20 left-2 px-3 py-2 focus:top-2">
        Skip to content
      </a>
      <header className="flex shrink-0 flex-wrap items-center justify-between gap-3 border-b px-4 py-3 lg:sticky lg:top-0 lg:h-dvh lg:w-52 lg:flex-col lg:flex-nowrap lg:items-stretch lg:gap-5 lg:border-r lg:border-b-0 lg:px-3 lg:py-6">
        <div className="flex items-center gap-3 lg:flex-col lg:items-start lg:px-2">
          <Logo />
          {simulated && <Badge tone="warning">Simulated data</Badge>}
        </div>
        <Navigation />
        {userMenu}
      </header>
      <main id="main" tabIndex={-1} className="min-w-0 flex-1 outline-none">
        <div className="mx-auto flex max-w-[84rem] flex-col gap-4 px-4 pt-5 pb-16 lg:px-8 lg:pt-6">{children}</div>
      </main>
    </div>
  );
}
