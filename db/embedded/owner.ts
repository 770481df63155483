import { spawnSync } from "node:child_process";
import { chownSync, existsSync, lchownSync, readdirSync, statSync } from "node:fs";
import path from "node:path";

/** Whom Postgres runs as. Undefined is the current user; root needs another, because Postgres refuses root. */
export type Owner = { uid: number; gid: number } | undefined;

const NOBODY = { uid: 65_534, gid: 65_534 };

function idOfPostgres(flag: "-u" | "-g"): number {
  return Number(spawnSync("id", [flag, "postgres"], { encoding: "utf8" }).stdout);
}

/** Existing data keeps its owner. New data goes to the `postgres` user if there is one. */
export function chooseOwner(cluster: string): Owner {
  if (process.getuid?.() !== 0) return undefined;
  const existing = statSync(cluster, { throwIfNoEntry: false });
  if (existing && existing.uid !== 0) return { uid: existing.uid, gid: existing.gid };
  const uid = idOfPostgres("-u");
  const owner = uid ? { uid, gid: idOfPostgres("-g") } : NOBODY;
  // A backup that root copied into place belongs to root.
  if (existsSync(path.join(cluster, "PG_VERSION"))) handOver(cluster, owner);
  return owner;
}

export function handOver(folder: string, owner: Owner): void {
  if (!owner) return;
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    lchownSync(path.join(folder, file), owner.uid, owner.gid);
  }
  chownSync(folder, owner.uid, owner.gid);
}

export function canEnter(folder: string, owner: Owner): boolean {
  return spawnSync("/bin/sh", ["-c", 'test -x "$0"', folder], { ...owner, cwd: "/" }).status === 0;
}

/** Options for running one of Postgres's programs, with none of this process's secrets or `PG*` settings. */
export function asOwner(owner: Owner): { uid?: number; gid?: number; cwd: string; env: NodeJS.ProcessEnv } {
  const { PATH, LD_LIBRARY_PATH, NODE_ENV } = process.env;
  return { ...owner, cwd: "/", env: { PATH, LD_LIBRARY_PATH, NODE_ENV, LC_ALL: "C" } };
}
