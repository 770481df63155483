"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Segmented } from "../ui/segmented";

const VIEWS = [
  { value: "summary", label: "Summary" },
  { value: "details", label: "Details" },
] as const;
type View = (typeof VIEWS)[number]["value"];

/** The parameters of a link to the details. */
export const DETAILS = { view: "details" } satisfies { view: View };

export function useView(): [View, (view: View) => unknown] {
  const parser = parseAsStringLiteral(VIEWS.map(({ value }) => value)).withDefault("summary");
  return useQueryState("view", parser);
}

export function ViewSwitch(): ReactNode {
  const [view, setView] = useView();
  return <Segmented label="View" value={view} options={VIEWS} onChange={setView} />;
}
