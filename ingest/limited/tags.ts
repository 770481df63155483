import { hash } from "node:crypto";
import type { NewCall } from "@/db/calls/new-call";
import type { Limit } from "@/domain/access/limit";

/**
 * Makes the limit a part of each outline's tag, so that an outline builds only on one that was sent under the same limit.
 * Any other base is simply not found, at no cost to the look-up.
 */
export function withTagsOf({ services, accounts }: Limit, calls: NewCall[]): NewCall[] {
  const scope = hash("sha256", JSON.stringify([services?.toSorted(), accounts?.toSorted()]), "base64url");
  return calls.map((call) => {
    if (!call.outlined) return call;
    const { tag, base } = call.outlined.outline;
    const outline = {
      ...call.outlined.outline,
      tag: tag && scope + tag,
      base: base && { ...base, tag: scope + base.tag },
    };
    return { ...call, outlined: { ...call.outlined, outline } };
  });
}
