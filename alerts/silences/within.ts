import { listRules } from "@/db/alerts/rules";
import type { Executor } from "@/db/client";
import { contains, type Limit, narrow } from "@/domain/access/limit";
import { canAlertInside } from "@/domain/alerts/within";
import { ApiError, notFound } from "@/domain/errors";
import type { NewSilence } from "./manage";

/** A limited responder's silence covers only their own services and accounts, even where it names none. */
export async function limitSilence(db: Executor, within: Limit | undefined, silence: NewSilence): Promise<NewSilence> {
  if (!within) return silence;
  const { rule_id, filters } = silence;
  if (rule_id && !(await listRules(db)).some((rule) => rule.id === rule_id && canAlertInside(within, rule))) {
    throw notFound("rule");
  }
  const limited = { ...narrow({}, within), ...filters };
  if (contains(within, limited)) return { ...silence, filters: limited, within };
  throw new ApiError(403, "forbidden", "You can silence only your own services and accounts.");
}
