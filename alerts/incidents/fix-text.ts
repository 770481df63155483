import { latestOccurrence } from "@/db/causes/advice";
import type { Executor } from "@/db/client";
import type { CauseKey } from "@/domain/causes/status";
import { claudeCodeAdvice, isClaudeCode } from "@/domain/claude-code";
import { fixFor } from "@/domain/fixes/fix";
import { FRAMEWORKS } from "@/domain/fixes/frameworks";
import { situationOf } from "@/domain/fixes/situation";
import type { QueryScope } from "@/domain/metrics/query";

/** The fix as the cause's page words it, for the framework that made the latest call with that cause. */
export async function fixText(db: Executor, key: CauseKey, scope: QueryScope): Promise<string> {
  if (isClaudeCode(key.service)) return claudeCodeAdvice(key.cause);
  const filters = { ...scope.filters, environment: [key.environment], service: [key.service] };
  const latest = await latestOccurrence(db, { ...scope, filters, key });
  const { framework, language, text } = fixFor(key.cause, latest && situationOf(latest.call, latest.outcome));
  return framework === language ? text : `${FRAMEWORKS[framework].title} made these calls. ${text}`;
}
