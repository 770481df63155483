import type { z } from "zod";
import { listRules } from "@/db/alerts/rules";
import { listSilences } from "@/db/alerts/silences";
import type { Executor } from "@/db/client";
import { contains, type Limit, narrow } from "@/domain/access/limit";
import type { Silence, silenceSchema } from "@/domain/alerts/silence";
import { canAlertInside } from "@/domain/alerts/within";
import { ApiError, notFound } from "@/domain/errors";

type NewSilence = z.output<typeof silenceSchema>;

/** The running silences that mute nothing outside the limit. */
export async function silencesWithin(db: Executor, within: Limit | undefined, now: number): Promise<Silence[]> {
  return (await listSilences(db, now)).filter(({ filters }) => contains(within, filters));
}

/** A limited responder's silence covers only their own services and accounts, even where it names none. */
export async function limitSilence(db: Executor, within: Limit | undefined, silence: NewSilence): Promise<NewSilence> {
  if (!within) return silence;
  const { rule_id, filters } = silence;
  if (rule_id && !(await listRules(db)).some((rule) => rule.id === rule_id && canAlertInside(within, rule))) {
    throw notFound("rule");
  }
  const limited = { ...narrow({}, within), ...filters };
  if (contains(within, limited)) return { ...silence, filters: limited };
  throw new ApiError(403, "forbidden", "You can silence only your own services and accounts.");
}
