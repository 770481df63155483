/**
 * `npm run db:generate -- --name NAME` runs drizzle-kit and adds the `PARTITION BY` that it cannot write. It also takes
 * out the statements that drop and recreate a view, which would lose users' grants: `migrate` replaces views in place.
 */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { VIEWS } from "@/db/calls/views";
import { Partitioning } from "@/db/retention/partitions";

const SCHEMA = "db/schema";
const MIGRATIONS = "db/migrations";

function migrationFiles(): string[] {
  return existsSync(MIGRATIONS) ? readdirSync(MIGRATIONS).filter((file) => file.endsWith(".sql")) : [];
}

const released = migrationFiles();
const flags = ["--dialect=postgresql", `--schema=${SCHEMA}`, `--out=${MIGRATIONS}`, ...process.argv.slice(2)];
execFileSync("npx", ["drizzle-kit", "generate", ...flags], { stdio: "inherit" });

const modules: object[] = await Promise.all(readdirSync(SCHEMA).map((file) => import(`../db/schema/${file}`)));
const partitionings = modules
  .flatMap((exports) => Object.values(exports).flat())
  .filter((value) => value instanceof Partitioning);

for (const file of migrationFiles().filter((name) => !released.includes(name))) {
  let text = readFileSync(`${MIGRATIONS}/${file}`, "utf8");
  for (const { table, column } of partitionings) {
    text = text.replace(
      new RegExp(`(CREATE TABLE "${table}" \\([^;]*\\));`),
      `$1 PARTITION BY RANGE ("${column.name}");`,
    );
  }
  for (const { name } of VIEWS) {
    const statement = `(DROP|CREATE) VIEW "public"\\."${name}"[^;]*;(--> statement-breakpoint\\n)?`;
    text = text.replace(new RegExp(statement, "g"), "");
  }
  writeFileSync(`${MIGRATIONS}/${file}`, text);
}
