import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

export function CodeBlock({ code, label = "code" }: { code: string; label?: string }): ReactNode {
  return (
    <div className="flex min-w-0 items-start rounded-lg border bg-page">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-2.5 pl-3.5 font-mono text-xs leading-5">
        {code}
      </pre>
      <div className="p-1.5">
        <CopyButton text={code} label={label} />
      </div>
    </div>
  );
}
