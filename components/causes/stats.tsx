import type { ReactNode } from "react";

export interface Stat {
  name: string;
  /** Drawn in place of the name, as when it explains itself. */
  term?: ReactNode;
  value: ReactNode;
  detail?: ReactNode;
}

/** A page's main figures, in one strip. */
export function Stats({ stats }: { stats: readonly Stat[] }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-px overflow-hidden rounded-xl border bg-line shadow-xs">
      {stats.map(({ name, term, value, detail }) => (
        <div key={name} className="min-w-0 flex-1 basis-36 bg-surface px-4 py-3">
          <dt className="text-muted">{term ?? name}</dt>
          <dd className="wrap-anywhere">
            <span className="block font-semibold text-xl tabular-nums tracking-tight">{value}</span>
            {detail && <span className="block text-muted text-xs">{detail}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
