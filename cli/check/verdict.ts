import { isClientFault } from "@/domain/causes/causes";
import { allows } from "./allowances";
import type { CheckedFinding } from "./diagnose-batches";

export interface Policy {
  strict?: boolean;
  allow?: string[];
}

export function allowedBy(finding: CheckedFinding, { allow = [] }: Policy): string | undefined {
  return allow.find((entry) => allows(entry, finding));
}

/** A break fails the check, and so does a refusal that the client caused. */
export function fails(finding: CheckedFinding, policy: Policy): boolean {
  if (allowedBy(finding, policy)) return false;
  if (finding.staleBlocks > 0) return true;
  return finding.outcome === "refused" ? isClientFault(finding.cause) : policy.strict === true;
}
