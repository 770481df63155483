import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const PREFIX = "aes256gcm:";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function isEncrypted(stored: string): boolean {
  return stored.startsWith(PREFIX);
}

/** The result opens only for the same `owner`, so it cannot be copied to another row. */
export function encrypt(text: string, owner: string, key: Buffer): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(owner));
  return PREFIX + Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString("base64");
}

/** Undefined when it was encrypted with none of these keys. */
export function decrypt(stored: string, owner: string, keys: Buffer[]): string | undefined {
  return keys.map((key) => decryptWith(stored, owner, key)).find(Boolean);
}

function decryptWith(stored: string, owner: string, key: Buffer): string | undefined {
  const bytes = Buffer.from(stored.slice(PREFIX.length), "base64");
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(owner)).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
