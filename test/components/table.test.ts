import { expect, test } from "vitest";
import { toCsv } from "@/components/ui/csv";
import { searchRows, sortRows } from "@/components/ui/table-rows";

const ROWS = [
  { name: "Team 10", rate: null },
  { name: "team 9", rate: 0.5 },
  { name: "other", rate: 0 },
];
const COLUMNS = [
  { id: "name", header: "Name", value: (row: any) => row.name },
  { id: "rate", header: "Rate", numeric: true, value: (row: any) => row.rate },
];
const names = (rows: readonly any[]) => rows.map((row) => row.name);

test("unknown values sort last either way, and numbers in names by size", () => {
  expect(names(sortRows(ROWS, COLUMNS, "rate"))).toEqual(["other", "team 9", "Team 10"]);
  expect(names(sortRows(ROWS, COLUMNS, "-rate"))).toEqual(["team 9", "other", "Team 10"]);
  expect(names(sortRows(ROWS, COLUMNS, "name"))).toEqual(["other", "team 9", "Team 10"]);
  expect(sortRows(ROWS, COLUMNS, "nothing")).toEqual(ROWS);
});

test("a search reads names in any case, and not figures", () => {
  expect(names(searchRows(ROWS, COLUMNS, " TEAM "))).toEqual(["Team 10", "team 9"]);
  expect(searchRows(ROWS, COLUMNS, "0.5")).toEqual([]);
});

test("in a CSV, formulas stay text, numbers stay numbers, and a line break stays in its cell", async () => {
  expect(await toCsv([["=A1", "@x", "-x", -3, null, "a\nb"]])).toBe(`\ufeff'=A1,'@x,'-x,-3,,"a\nb"\r\n`);
});
