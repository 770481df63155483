import { hash, randomBytes } from "node:crypto";

export function randomToken(): string {
  return randomBytes(24).toString("hex");
}

/** Tokens are 192 random bits, so a fast hash with no salt is enough to make a stolen table useless. */
export function hashToken(token: string): string {
  return hash("sha256", token);
}
