import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { recordsAsTable, recordText } from "@/db/calls/record-text";
import { rows } from "@/db/client";
import { freshDatabase } from "../../support/database";

const { db } = await freshDatabase();

test("Postgres reads any text in a record as that text, in a column of text and inside JSON", async () => {
  const piece = fc.constantFrom(
    '"',
    "\\",
    "\n",
    "\r",
    ",",
    "(",
    ")",
    "{",
    "}",
    "'",
    " ",
    "NULL",
    "$&",
    "\\u0041",
    "😀",
  );
  const texts = fc.sample(fc.string({ unit: piece }), { seed: 1, numRuns: 1_000 });
  const sent = texts.map((text, status) => ({ id: text, status, content: [[text, 7]], account: null }));
  const table = recordsAsTable(sent.map(recordText));
  expect(await rows(db, sql`select id, status, content, account from ${table}`)).toEqual(sent);
});
