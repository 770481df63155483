"use client";

import { type ReactNode, useState } from "react";
import { describeLimit, type Limit } from "@/domain/access/limit";
import { MOST_VALUES, RECENT_DAYS, useRecentCalls } from "../metrics/use-recent-calls";
import { Field, Textarea } from "../ui/field";
import type { Values } from "../ui/form";

const labelsIn = (text: string): string[] => text.split("\n").flatMap((label) => label.trim() || []);

/** The limit that `LimitFields` holds. An empty field allows all. */
export function limitIn({ services = "", accounts = "" }: Values): Required<Limit> {
  const listed = (labels: string[]): string[] | null => (labels.length > 0 ? labels : null);
  return { services: listed(labelsIn(services)), accounts: listed(labelsIn(accounts)) };
}

/** A label can hold a comma, so each has a line. One that has sent nothing yet is allowed, but is likely a slip. */
function LabelsField({ label, given }: { label: "service" | "account"; given: Limit["services"] }): ReactNode {
  const [text, setText] = useState(given?.join("\n") ?? "");
  const known = useRecentCalls({}, label, text !== "")?.map((row) => row[label]);
  const unseen = known && known.length < MOST_VALUES ? labelsIn(text).filter((name) => !known.includes(name)) : [];
  const quoted = unseen.map((name) => `"${name}"`).join(" or ");
  return (
    <Field
      label={`Only these ${label}s`}
      hint={`One on each line.${quoted && ` No call of the last ${RECENT_DAYS} days has the ${label} ${quoted}.`}`}
    >
      <Textarea
        name={`${label}s`}
        rows={2}
        placeholder="All"
        defaultValue={given?.join("\n")}
        onChange={(event) => setText(event.target.value)}
      />
    </Field>
  );
}

export function LimitFields({ limit }: { limit?: Limit }): ReactNode {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <LabelsField label="service" given={limit?.services} />
      <LabelsField label="account" given={limit?.accounts} />
    </div>
  );
}

export function LimitText({ limit, otherwise = "None" }: { limit: Limit; otherwise?: string }): ReactNode {
  return describeLimit(limit) || <span className="text-muted">{otherwise}</span>;
}
