import { sql } from "drizzle-orm";
import { type Database, rows } from "@/db/client";
import { digestKeyer } from "@/db/diagnosis/keyed-digests";
import { tableNames } from "../support/stored-text";

/** Every digest in these events' outlines. */
export function digestsIn(events: any[]): Set<string> {
  const lines = events.flatMap(({ outline }) => [
    ...outline.messages,
    outline.response ?? "",
    ...[...outline.system, ...outline.tools].map((line) => ` ${line.slice(0, 24)}`),
    ...(outline.notes ?? []).map((note: string) => `#${note.split(" ")[2] ?? ""}`),
  ]);
  return new Set(
    lines.flatMap((line) => [...line.matchAll(/(?: \w|[#+~@])([\w-]{11})/g)].map((match) => match[1] as string)),
  );
}

/** Those of the digests that any table holds, as they were sent or as they are keyed. */
export async function storedAmong(db: Database, digests: Iterable<string>, form: "sent" | "keyed"): Promise<string[]> {
  const keyer = await digestKeyer(db);
  const read = (table: string) =>
    rows<{ row: string }>(db, sql`select stored::text as row from ${sql.identifier(table)} as stored`);
  const text = (await Promise.all((await tableNames(db)).map(read)))
    .flat()
    .map(({ row }) => row)
    .join("\n");
  const isStored = (digest: string) => text.includes(digest) || text.includes(Buffer.from(digest).toString("hex"));
  return [...digests].filter((digest) => isStored(form === "keyed" ? keyer.digest(digest) : digest));
}
