import { createHash } from "node:crypto";
import { chmodSync, existsSync, lstatSync, mkdirSync, realpathSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { canEnter, chooseOwner, handOver, type Owner } from "./owner";

export interface Layout {
  dataDir: string;
  /** The same folder, by a path that Postgres's user can follow. */
  dataDirForOwner: string;
  /** Postgres's own data directory. */
  cluster: string;
  /** Holds Postgres's socket, the only way to it. Closed to all but the owner. */
  sockets: string;
  /** Where the packaged binaries are copied to. */
  unpacked: string;
  lock: string;
  log: string;
  owner: Owner;
}

/** Only names the socket: nothing listens on TCP. */
export const PORT = 5432;

export const CLUSTER = "postgres";

/** The data directory as an open file that Postgres inherits, for when it lies in a closed folder like root's home. */
const INHERITED_DATA_DIR = "/proc/self/fd/3";
// A socket's path has about 100 bytes, and settings and URLs give a meaning to most punctuation.
const FIT_FOR_SOCKETS = /^[\w./-]{1,80}$/;
const OTHERS_MAY_PASS = 0o011;

function makeFolder(folder: string, mode: number): void {
  if (existsSync(folder)) return;
  makeFolder(path.dirname(folder), 0o755);
  mkdirSync(folder, { recursive: true, mode });
  chmodSync(folder, mode);
}

function tmpFolder(dataDir: string): string {
  const folder = `/tmp/bindwatch-${createHash("sha256").update(dataDir).digest("hex").slice(0, 16)}`;
  makeFolder(folder, 0o711);
  if (lstatSync(folder).uid !== process.getuid?.()) throw new Error(`${folder} belongs to another user; remove it.`);
  return folder;
}

/** Opens the data directory, but no folder above it, to Postgres's user. Gives whether that user can now walk to it. */
function letOwnerIn(dataDir: string, owner: Owner): boolean {
  if (!owner || canEnter(dataDir, owner)) return true;
  chmodSync(dataDir, statSync(dataDir).mode | OTHERS_MAY_PASS);
  if (canEnter(dataDir, owner)) return true;
  if (process.platform === "linux") return false;
  throw new Error(`Postgres cannot run as root, and other users cannot reach ${dataDir}. Choose another --data-dir.`);
}

function arrange(folder: string): Layout {
  makeFolder(path.resolve(folder), 0o700);
  const dataDir = realpathSync(folder);
  const cluster = path.join(dataDir, CLUSTER);
  const owner = chooseOwner(cluster);
  const reachable = letOwnerIn(dataDir, owner);
  const runtime = reachable && FIT_FOR_SOCKETS.test(dataDir) ? dataDir : tmpFolder(dataDir);
  const sockets = path.join(runtime, "run");
  mkdirSync(sockets, { recursive: true, mode: 0o700 });
  // The socket takes no password, so a restored copy must not leave this folder open.
  chmodSync(sockets, 0o700);
  handOver(sockets, owner);
  return {
    dataDir,
    dataDirForOwner: reachable ? dataDir : INHERITED_DATA_DIR,
    cluster,
    sockets,
    unpacked: reachable ? dataDir : runtime,
    lock: path.join(runtime, "lock"),
    log: path.join(dataDir, "postgres.log"),
    owner,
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

/** For after a stop: what had to be kept outside the data directory is made anew at each start. */
export function removeTmpFolder({ dataDir, lock }: Layout): void {
  if (path.dirname(lock) !== dataDir) rmSync(path.dirname(lock), { recursive: true, force: true });
}

export function connectionUrl({ sockets }: Layout): string {
  return `postgres://postgres@localhost:${PORT}/postgres?host=${sockets}&sslmode=disable`;
}

export function hasDatabase(dataDir: string): boolean {
  return existsSync(path.join(dataDir, CLUSTER));
}
