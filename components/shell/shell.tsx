import type { ReactNode } from "react";
import { Badge } from "../ui/badge";
import { InTimeZone } from "../ui/time-zone";
import { Logo } from "./logo";
import { Main } from "./main";
import { Navigation } from "./navigation";
import { OutageNotice } from "./outage-notice";
import { SearchBox } from "./search-box";
import { SkipLink } from "./skip-link";
import { TimeZoneButton } from "./time-zone-button";

interface ShellProps {
  simulated: boolean;
  userMenu: ReactNode;
  children: ReactNode;
}

export function Shell({ simulated, userMenu, children }: ShellProps): ReactNode {
  return (
    <div className="lg:flex">
      <SkipLink />
      <header className="flex shrink-0 flex-wrap items-center justify-between gap-3 border-b px-4 py-3 lg:sticky lg:top-0 lg:h-dvh lg:w-52 lg:flex-col lg:flex-nowrap lg:items-stretch lg:gap-4 lg:overflow-y-auto lg:border-r lg:border-b-0 lg:px-3 lg:py-6">
        <div className="flex items-center gap-3 lg:flex-col lg:items-start lg:px-2">
          <Logo />
          {simulated && <Badge tone="warning">Simulated data</Badge>}
        </div>
        <SearchBox />
        <Navigation />
        <div className="flex flex-wrap lg:flex-col">
          <TimeZoneButton />
          {userMenu}
        </div>
      </header>
      <Main>
        <div className="mx-auto flex max-w-[84rem] flex-col gap-4 px-4 pt-5 pb-16 lg:px-8 lg:pt-6">
          <OutageNotice />
          <InTimeZone>{children}</InTimeZone>
        </div>
      </Main>
    </div>
  );
}
