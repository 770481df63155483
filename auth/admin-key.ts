import { timingSafeEqual } from "node:crypto";
import { hashToken } from "./tokens";

const MIN_LENGTH = 24;

/** Throws on a value that must not be used as a key, so call it once at start. */
export function adminKeyFromEnv(): string | undefined {
  const key = process.env.BINDWATCH_ADMIN_KEY?.trim();
  if (!key) return undefined;
  if (key.length < MIN_LENGTH) {
    throw new Error(`BINDWATCH_ADMIN_KEY must be at least ${MIN_LENGTH} characters; it has ${key.length}`);
  }
  return key;
}

export function isAdminKey(hash: string): boolean {
  const key = adminKeyFromEnv();
  return key !== undefined && timingSafeEqual(Buffer.from(hashToken(key)), Buffer.from(hash));
}
