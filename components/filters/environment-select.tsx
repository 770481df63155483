"use client";

import type { ReactNode } from "react";
import { Select } from "../ui/field";
import { useScope } from "./scope";

export function EnvironmentSelect(): ReactNode {
  const { environments, filters, setFilter } = useScope();
  const known = environments.data?.environments ?? [];
  const chosen = filters.environment ?? [];
  if (known.length === 0 && chosen.length === 0) return null;

  // An option's value is its list as JSON, so that no environment's name can be taken for "all".
  const choices = [chosen, ...known.map((name) => [name]), []];
  const options = new Map(choices.map((names) => [JSON.stringify(names), names.join(", ") || "All environments"]));
  return (
    <Select
      aria-label="Environment"
      className="max-w-48 font-medium"
      value={JSON.stringify(chosen)}
      onChange={(event) => setFilter("environment", JSON.parse(event.target.value))}
    >
      {[...options].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  );
}
