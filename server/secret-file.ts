import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/**
 * Gives an embedded server its secret, from a file beside the database that the first start makes. A secret that the
 * operator sets comes first, and the file's then only decrypts. The environment carries it to the pages and threads.
 */
export function loadSecretFile(dataDir: string): void {
  const file = path.join(dataDir, "encryption-key");
  const given = process.env.BINDWATCH_ENCRYPTION_KEY?.trim();
  if (!given && !existsSync(file)) {
    writeFileSync(file, `${randomBytes(32).toString("base64")}\n`, { mode: 0o600, flag: "wx", flush: true });
  }
  if (existsSync(file)) process.env.BINDWATCH_ENCRYPTION_KEY = [given, readFileSync(file, "utf8")].join(",");
}
