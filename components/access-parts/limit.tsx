import type { ReactNode } from "react";
import { describeLimit, type Limit } from "@/domain/access/limit";
import { Field, Textarea } from "../ui/field";
import type { Values } from "../ui/form";

/** The limit that `LimitFields` holds. An empty field allows all. */
export function limitIn({ services = "", accounts = "" }: Values): Required<Limit> {
  const listed = (text: string): string[] | null => {
    const labels = text.split("\n").map((label) => label.trim());
    return labels.some(Boolean) ? labels.filter(Boolean) : null;
  };
  return { services: listed(services), accounts: listed(accounts) };
}

/** A label can hold a comma, so each has a line. */
export function LimitFields({ limit }: { limit?: Limit }): ReactNode {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <Field label="Only these services" hint="One on each line.">
        <Textarea name="services" rows={2} placeholder="All" defaultValue={limit?.services?.join("\n")} />
      </Field>
      <Field label="Only these accounts" hint="One on each line.">
        <Textarea name="accounts" rows={2} placeholder="All" defaultValue={limit?.accounts?.join("\n")} />
      </Field>
    </div>
  );
}

export function LimitText({ limit, otherwise = "None" }: { limit: Limit; otherwise?: string }): ReactNode {
  return describeLimit(limit) || <span className="text-muted">{otherwise}</span>;
}
