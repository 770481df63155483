import { createHmac, hash } from "node:crypto";
import { DIGEST_CHARS } from "./format";

export type Digest = (text: string) => string;

/** SHA-256, or HMAC-SHA-256 under a secret, cut to 66 bits. */
export function digestWith(secret: string | undefined): Digest {
  if (!secret) return (text) => hash("sha256", text, "base64url").slice(0, DIGEST_CHARS);
  return (text) => createHmac("sha256", secret).update(text).digest("base64url").slice(0, DIGEST_CHARS);
}
