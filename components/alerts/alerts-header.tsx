import type { ReactNode } from "react";
import { Link } from "../ui/link";
import { PageHeader } from "../ui/page-header";

const TABS = { Now: "/alerts", History: "/alerts/history", Rules: "/alerts/rules", Channels: "/alerts/channels" };

export function AlertsHeader({ current }: { current: keyof typeof TABS }): ReactNode {
  return (
    <>
      <PageHeader title="Alerts" />
      <nav aria-label="Alerts" className="flex gap-5 border-b">
        {Object.entries(TABS).map(([name, href]) => (
          <Link
            key={name}
            href={href}
            aria-current={name === current ? "page" : undefined}
            className="-mb-px border-transparent border-b-2 pb-2 font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
          >
            {name}
          </Link>
        ))}
      </nav>
    </>
  );
}
