import type { ReactNode } from "react";
import { Code, CodeText } from "../ui/code";

const ERROR_HINTS = new Map([
  ["system_changed", "`system` changed"],
  ["tools_changed", "`tools` changed"],
  ["system_and_tools_changed", "`system` and `tools` changed"],
  ["content_changed", "earlier content changed"],
  ["content_missing", "earlier content is missing"],
  ["predecessor_missing", "the thinking block before is missing"],
]);

interface HintTextProps {
  error_hint?: string | null;
  error_hint_path?: string;
  mismatch_hint?: string | null;
}

/** What the API let slip about a mismatch. */
export function HintText({ error_hint, error_hint_path, mismatch_hint }: HintTextProps): ReactNode {
  const words = ERROR_HINTS.get(error_hint ?? "");
  return (
    <>
      {error_hint && (
        <>
          The error says that {words ? <CodeText text={words} /> : <Code>{error_hint}</Code>}
          {error_hint_path && (
            <>
              {" "}
              at <Code>{error_hint_path}</Code>
            </>
          )}
          .{" "}
        </>
      )}
      {mismatch_hint && (
        <>
          The API's diagnosis header says <Code>{mismatch_hint}</Code>.
        </>
      )}
    </>
  );
}
