"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import type { CauseKey } from "@/domain/causes/status";
import { claudeCodeAdvice, isClaudeCode } from "@/domain/claude-code";
import { fixFor } from "@/domain/fixes/fix";
import { FRAMEWORK_IDS, FRAMEWORKS, type FrameworkId } from "@/domain/fixes/frameworks";
import type { Situation } from "@/domain/fixes/situation";
import { Code, CodeBlock, CodeText } from "../ui/code";
import { Select } from "../ui/field";

const frameworkParam = parseAsStringLiteral(FRAMEWORK_IDS);

type FixProps = Pick<CauseKey, "cause" | "service">;

/** What to do about a cause. Claude Code's users do not own its code, so they get no advice about it. */
export function FixText({ cause, service }: FixProps): ReactNode {
  return <CodeText text={isClaudeCode(service) ? claudeCodeAdvice(cause) : CAUSE_DESCRIPTIONS[cause].fix} />;
}

export function Fix({ cause, service, situation }: FixProps & { situation: Situation }): ReactNode {
  const [picked, pick] = useQueryState("framework", frameworkParam);
  if (isClaudeCode(service)) {
    return (
      <p className="max-w-3xl">
        <FixText cause={cause} service={service} />
      </p>
    );
  }
  const fix = fixFor(cause, situation, picked ?? undefined);
  const { name, version = "" } = situation.framework ?? {};
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Select
          aria-label="Framework"
          value={fix.framework}
          onChange={(event) => pick(event.target.value as FrameworkId)}
        >
          {FRAMEWORK_IDS.map((id) => (
            <option key={id} value={id}>
              {FRAMEWORKS[id].title}
            </option>
          ))}
        </Select>
        {name && (
          <span className="text-muted">
            The call came from <Code>{`${name} ${version}`.trim()}</Code>
          </span>
        )}
      </div>
      <p className="max-w-3xl">
        <CodeText text={fix.text} />
      </p>
      <CodeBlock code={fix.code} label="the example" />
      <p className="text-muted text-xs">One turn of a conversation, written for {fix.written_for}.</p>
    </div>
  );
}
