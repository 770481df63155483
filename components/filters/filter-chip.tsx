import { X } from "lucide-react";
import type { ReactNode } from "react";

export function FilterChip({
  name,
  value,
  onRemove,
}: {
  name: string;
  value: string;
  onRemove: () => void;
}): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Remove filter ${name} ${value}`}
      onClick={onRemove}
      className="inline-flex h-8 max-w-72 items-center gap-1.5 rounded-md bg-accent/10 px-2.5 hover:bg-accent/15"
    >
      <span className="text-accent">{name}</span>
      <span className="truncate font-medium">{value}</span>
      <X aria-hidden className="size-3.5 shrink-0 text-muted" />
    </button>
  );
}
