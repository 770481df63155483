import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS, type Cause } from "@/domain/causes/causes";
import { FilterChip } from "../filters/scope-bar";

interface CauseChipProps {
  cause: Cause | null;
  path: string | null;
  onRemove: () => void;
}

/** Shows that a list holds one cause only. */
export function CauseChip({ cause, path, onRemove }: CauseChipProps): ReactNode {
  if (!cause) return null;
  const value = `${CAUSE_DESCRIPTIONS[cause].title}${path ? ` at ${path}` : ""}`;
  return <FilterChip name="Cause" value={value} onRemove={onRemove} />;
}
