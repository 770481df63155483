"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";

const SHOWN_MS = 2_500;

export function CopyButton({
  text,
  label,
  autoFocus,
}: {
  text: string;
  label: string;
  autoFocus?: boolean;
}): ReactNode {
  const [outcome, setOutcome] = useState<"Copied" | "Select it to copy">();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // Browsers have no clipboard for pages on plain HTTP.
      setOutcome("Select it to copy");
    }
    setTimeout(() => setOutcome(undefined), SHOWN_MS);
  }
  return (
    <Button variant="ghost" size="small" aria-label={`Copy ${label}`} autoFocus={autoFocus} onClick={copy}>
      {outcome === "Copied" ? <Check aria-hidden /> : <Copy aria-hidden />}
      <span aria-live="polite" className="empty:hidden">
        {outcome}
      </span>
    </Button>
  );
}
