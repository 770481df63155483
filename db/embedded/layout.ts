import { createHash } from "node:crypto";
import { chmodSync, existsSync, lstatSync, mkdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { canEnter, chooseOwner, handOver, type Owner } from "./owner";

export interface Layout {
  dataDir: string;
  /** Postgres's own data directory. */
  cluster: string;
  /** Holds Postgres's socket, the only way to it. Closed to all but the owner. */
  sockets: string;
  lock: string;
  log: string;
  owner: Owner;
}

/** Only names the socket: nothing listens on TCP. */
export const PORT = 5432;

const CLUSTER = "postgres";
// A socket's path has about 100 bytes, and settings and URLs give a meaning to most punctuation.
const FIT_FOR_SOCKETS = /^[\w./-]{1,80}$/;
const OTHERS_MAY_PASS = 0o011;

function makeFolder(folder: string, mode: number): void {
  if (existsSync(folder)) return;
  makeFolder(path.dirname(folder), 0o755);
  mkdirSync(folder, { recursive: true, mode });
  chmodSync(folder, mode);
}

function runtimeFolder(dataDir: string): string {
  if (FIT_FOR_SOCKETS.test(dataDir)) return dataDir;
  const folder = `/tmp/bindwatch-${createHash("sha256").update(dataDir).digest("hex").slice(0, 16)}`;
  makeFolder(folder, 0o711);
  if (lstatSync(folder).uid !== process.getuid?.()) throw new Error(`${folder} belongs to another user; remove it.`);
  return folder;
}

function letOwnerIn(dataDir: string, owner: Owner): void {
  if (canEnter(dataDir, owner)) return;
  if (!canEnter(path.dirname(dataDir), owner)) {
    throw new Error(
      `Postgres cannot run as root, and other users cannot enter ${path.dirname(dataDir)}. ` +
        "Choose a --data-dir outside it, such as /var/lib/bindwatch.",
    );
  }
  chmodSync(dataDir, statSync(dataDir).mode | OTHERS_MAY_PASS);
}

function arrange(folder: string): Layout {
  makeFolder(path.resolve(folder), 0o700);
  const dataDir = realpathSync(folder);
  const cluster = path.join(dataDir, CLUSTER);
  const owner = chooseOwner(cluster);
  if (owner) letOwnerIn(dataDir, owner);
  const runtime = runtimeFolder(dataDir);
  const sockets = path.join(runtime, "run");
  mkdirSync(sockets, { recursive: true, mode: 0o700 });
  // The socket takes no password, so a restored copy must not leave this folder open.
  chmodSync(sockets, 0o700);
  handOver(sockets, owner);
  return {
    dataDir,
    cluster,
    sockets,
    owner,
    lock: path.join(runtime, "lock"),
    log: path.join(dataDir, "postgres.log"),
  };
}

/** Makes the data directory and says where everything in it lies. */
export function prepareLayout(folder: string): Layout {
  try {
    return arrange(folder);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new Error(`Cannot keep data in ${folder} (${error.message}). Choose another with --data-dir.`);
  }
}

export function connectionUrl({ sockets }: Layout): string {
  return `postgres://postgres@localhost:${PORT}/postgres?host=${sockets}&sslmode=disable`;
}

export function hasDatabase(dataDir: string): boolean {
  return existsSync(path.join(dataDir, CLUSTER));
}
