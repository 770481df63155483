import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="wrap-anywhere rounded bg-ink/6 px-1 py-px">{children}</code>;
}

/** Our own prose, with names from the API between backticks. Never for a sender's text. */
export function CodeText({ text }: { text: string }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of a fixed sentence never move
  return text.split("`").map((piece, index) => (index % 2 === 1 ? <Code key={index}>{piece}</Code> : piece));
}

export function CodeBlock({
  code,
  label = "code",
  autoFocus,
}: {
  code: string;
  label?: string;
  autoFocus?: boolean;
}): ReactNode {
  return (
    <div className="flex min-w-0 items-start rounded-lg border bg-page">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-2.5 pl-3.5 font-mono text-xs leading-5">
        {code}
      </pre>
      <div className="p-1.5">
        <CopyButton text={code} label={label} autoFocus={autoFocus} />
      </div>
    </div>
  );
}

/** It takes the focus, since it replaces the button that had it. */
export function ShownOnce({ secret, label }: { secret: string; label: string }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <CodeBlock code={secret} label={label} autoFocus />
      <p role="status" className="text-muted">
        Copy this {label} now. Only its hash is stored, so it cannot be shown again.
      </p>
    </div>
  );
}
