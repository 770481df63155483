import type { ReactNode } from "react";
import { Popover } from "./popover";

/** A word that explains itself when pressed, by mouse, touch or keyboard. */
export function Term({ explanation, children }: { explanation: ReactNode; children: ReactNode }): ReactNode {
  const trigger = (
    <button
      type="button"
      className="cursor-help text-left underline decoration-line-strong decoration-dotted underline-offset-4 hover:decoration-ink"
    >
      {children}
    </button>
  );
  return (
    <Popover label="Explanation" trigger={trigger} className="max-w-80 px-3 py-2.5">
      {explanation}
    </Popover>
  );
}
