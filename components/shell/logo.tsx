import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 font-semibold text-base tracking-tight">
      <svg viewBox="0 0 24 24" className="size-6" aria-hidden="true" fill="none" strokeWidth="2">
        <rect width="24" height="24" rx="6" className="fill-ink" />
        <circle cx="9" cy="12" r="4" className="stroke-surface" />
        <path d="M15 8a4 4 0 1 1-3.46 6" className="stroke-prefix" strokeLinecap="round" />
      </svg>
      Bindwatch
    </span>
  );
}
