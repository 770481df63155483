"use client";

import { type FocusEvent, type ReactNode, useId, useState } from "react";
import type { LabelFilters } from "@/domain/alerts/rule";
import { DIMENSIONS, type Dimension } from "@/domain/metrics/dimensions";
import { DIMENSION_NAMES } from "../filters/dimension-names";
import { FilterChip } from "../filters/scope-bar";
import { useRecentCalls } from "../metrics/use-recent-calls";
import { Button } from "../ui/button";
import { Input, Select } from "../ui/field";
import { Choices } from "./choices";

interface FiltersInputProps {
  filters: LabelFilters;
  onChange: (filters: LabelFilters) => void;
  /** Shown below, for the filters with what is typed but not yet added. */
  preview?: (filters: LabelFilters) => ReactNode;
}

const MOST_SUGGESTIONS = 50;

function Suggestions({ id, label, typed }: { id: string; label: Dimension; typed: string }): ReactNode {
  const known = (useRecentCalls({}, label) ?? []).flatMap((row) => row[label] ?? []);
  const matches = known.filter((value) => value.toLowerCase().includes(typed.trim().toLowerCase()));
  return (
    <datalist id={id}>
      {matches.slice(0, MOST_SUGGESTIONS).map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

export function FiltersInput({ filters, onChange, preview }: FiltersInputProps): ReactNode {
  const [label, setLabel] = useState<Dimension>("service");
  const [typed, setTyped] = useState("");
  const suggestions = useId();
  function set(name: Dimension, values: string[]): void {
    const { [name]: _, ...others } = filters;
    onChange(values.length > 0 ? { ...others, [name]: [...new Set(values)] } : others);
  }
  function add(): void {
    if (typed.trim()) set(label, [...(filters[label] ?? []), typed.trim()]);
    setTyped("");
  }
  // A value that was typed but not added must not be lost on saving. Within the row, its label may yet be picked.
  function addOnLeaving({ currentTarget, relatedTarget }: FocusEvent): void {
    const leftWindow = document.activeElement === currentTarget;
    if (!leftWindow && !currentTarget.parentElement?.contains(relatedTarget)) add();
  }
  return (
    <Choices legend="Only where" hint="Values of one label are alternatives. Different labels must all match.">
      <div className="flex w-full gap-2">
        <Select
          aria-label="Label"
          className="shrink-0"
          value={label}
          onBlur={addOnLeaving}
          onChange={(event) => setLabel(event.target.value as Dimension)}
        >
          {DIMENSIONS.map((name) => (
            <option key={name} value={name}>
              {DIMENSION_NAMES[name]}
            </option>
          ))}
        </Select>
        <Input
          aria-label="Value"
          className="w-0 flex-1"
          list={suggestions}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={addOnLeaving}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            add();
          }}
        />
        <Suggestions id={suggestions} label={label} typed={typed} />
        <Button onClick={add} onBlur={addOnLeaving}>
          Add
        </Button>
      </div>
      <div className="flex min-h-8 min-w-0 flex-wrap items-center gap-2">
        {Object.keys(filters).length === 0 && <span className="text-muted">No filter</span>}
        {DIMENSIONS.flatMap((name) =>
          filters[name]?.map((value, _, values) => (
            <FilterChip
              key={`${name} ${value}`}
              name={DIMENSION_NAMES[name]}
              value={value}
              onRemove={() =>
                set(
                  name,
                  values.filter((other) => other !== value),
                )
              }
            />
          )),
        )}
      </div>
      {preview && (
        <div className="min-h-16 w-full">
          {preview(typed.trim() ? { ...filters, [label]: [...(filters[label] ?? []), typed.trim()] } : filters)}
        </div>
      )}
    </Choices>
  );
}
