import clsx from "clsx";
import type { ReactNode } from "react";
import { type Change, type DiffRow, isDifference, type OutlinePart, type PartPair } from "@/domain/causes/outline-diff";
import { COLORS } from "../charts/colors";
import { Badge } from "../ui/badge";
import { formatCount, plural } from "../ui/format";

const WORDS: Record<Change, string> = {
  same: "unchanged",
  changed: "changed",
  removed: "removed",
  added: "added",
  appended: "new",
};
const UNITS: Record<PartPair["section"], string> = {
  system: "system blocks",
  tools: "tools",
  messages: "message blocks",
};
const SIDES = {
  before: { look: "bg-danger/8", sign: "−", ink: "text-danger" },
  after: { look: "bg-good/8", sign: "+", ink: "text-good" },
} as const;

function describe({ role, kind, size }: OutlinePart): string {
  return [role, kind !== "tool" && kind, size !== undefined && plural(size, "char")].filter(Boolean).join(" · ");
}

function growth({ change, before, after }: PartPair): string {
  if (change !== "changed" || before?.size === undefined || after?.size === undefined) return "";
  const grown = after.size - before.size;
  return grown === 0 ? ", same length" : `, ${grown > 0 ? "+" : "−"}${formatCount(Math.abs(grown))}`;
}

function PartCell({ pair, side }: { pair: PartPair; side: keyof typeof SIDES }): ReactNode {
  const part = pair[side];
  const differs = isDifference(pair);
  const { look, sign, ink } = SIDES[side];
  const saysChange = (pair.change !== "same" || pair.named) && side === (pair.after ? "after" : "before");
  return (
    <td className={clsx("px-1.5 py-1.5 sm:px-2 align-top first:border-r", !part && "bg-page", part && differs && look)}>
      {part && (
        <div className="flex gap-1.5">
          <span aria-hidden className={clsx("w-2 shrink-0 font-mono leading-5 max-sm:hidden", ink)}>
            {differs && sign}
          </span>
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 leading-5">
            <code className={clsx("wrap-anywhere max-sm:tracking-tight", differs && "font-semibold")}>{part.path}</code>{" "}
            <span className="text-muted">{describe(part)}</span>{" "}
            {saysChange && (
              <span className="flex flex-wrap items-center gap-x-2 sm:ml-auto">
                <span className={differs ? "font-medium" : "text-muted"}>
                  {WORDS[pair.change]}
                  {growth(pair)}
                </span>{" "}
                {pair.named && <Badge color={COLORS.breaks}>{differs ? "The edit" : "Named by the API"}</Badge>}
              </span>
            )}
          </div>
        </div>
      )}
    </td>
  );
}

function Row({ row }: { row: DiffRow }): ReactNode {
  return (
    <tr className="border-t">
      {"folded" in row ? (
        <td colSpan={2} className="bg-page px-3 py-1 text-center text-muted">
          {formatCount(row.folded)} {UNITS[row.section]} {WORDS[row.change]}
        </td>
      ) : (
        <>
          <PartCell pair={row} side="before" />
          <PartCell pair={row} side="after" />
        </>
      )}
    </tr>
  );
}

export function DiffTable({
  rows,
  before,
  after,
}: {
  rows: DiffRow[];
  before: ReactNode;
  after: ReactNode;
}): ReactNode {
  return (
    <div className="overflow-hidden rounded-lg border">
      <table aria-label="Outlines side by side" className="w-full table-fixed text-xs">
        <thead className="bg-page">
          <tr className="text-left align-top *:px-1.5 sm:*:px-3 *:py-2 *:font-normal">
            <th scope="col" className="border-r">
              {before}
            </th>
            <th scope="col">{after}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row's place is its identity
            <Row key={index} row={row} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
