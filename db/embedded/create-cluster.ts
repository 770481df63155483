import { appendFileSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import type { Layout } from "./layout";
import { handOver } from "./owner";
import { lastFailure, runProgram } from "./run-program";

// Under plain C, a search would ignore case for ASCII letters only.
const LOCALE = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";

/** Written once to postgresql.conf, where the operator can change them. */
const TUNING = `
timezone = 'UTC'
shared_buffers = 256MB
work_mem = 16MB
max_wal_size = 2GB
random_page_cost = 1.1
# A query locks every partition that it might read.
max_locks_per_transaction = 512
# Compiling takes longer than these queries run.
jit = off
`;

/** Built beside its place and then renamed, so that an interrupted first start leaves no half-made database. */
export async function createClusterIfMissing(layout: Layout, binaries: string): Promise<void> {
  const { cluster, owner } = layout;
  if (existsSync(path.join(cluster, "PG_VERSION"))) return;
  if (existsSync(cluster) && readdirSync(cluster).length > 0) {
    throw new Error(`${cluster} holds files that are not a Postgres database. Choose another --data-dir.`);
  }
  const unfinished = mkdtempSync(`${cluster}.new-`);
  handOver(unfinished, owner);
  const flags = ["--username=postgres", "--auth=trust", "--encoding=UTF8", `--locale=${LOCALE}`, "--data-checksums"];
  const args = ["--pgdata", path.join(layout.dataDirForOwner, path.basename(unfinished)), ...flags];
  if (!(await runProgram(layout, path.join(binaries, "initdb"), args).exited)) {
    rmSync(unfinished, { recursive: true, force: true });
    throw new Error(`Could not create a database: ${lastFailure(layout)}. The log is ${layout.log}.`);
  }
  appendFileSync(path.join(unfinished, "postgresql.conf"), TUNING);
  renameSync(unfinished, cluster);
}
