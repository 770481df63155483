import { hkdfSync } from "node:crypto";

const MIN_LENGTH = 32;

/**
 * The keys that BINDWATCH_ENCRYPTION_KEY stands for. It lists several secrets during a rotation: the first encrypts, and
 * all of them decrypt. Throws if there is none, or one is too short.
 */
export function secretsFromEnv(): [Buffer, ...Buffer[]] {
  const listed = (process.env.BINDWATCH_ENCRYPTION_KEY ?? "").split(",").map((secret) => secret.trim());
  const [first, ...others] = listed.filter(Boolean).map(keyOf);
  if (first) return [first, ...others];
  throw new Error(
    "BINDWATCH_ENCRYPTION_KEY is not set, and with DATABASE_URL it must be. If this installation has none yet, " +
      "make one with `openssl rand -base64 32`. Give every replica the same, and keep it apart from your backups.",
  );
}

function keyOf(secret: string): Buffer {
  if (secret.length >= MIN_LENGTH) return Buffer.from(hkdfSync("sha256", secret, "", "bindwatch secrets", 32));
  throw new Error(
    `Each key in BINDWATCH_ENCRYPTION_KEY must be at least ${MIN_LENGTH} characters; one has ${secret.length}.`,
  );
}

export class WrongSecretError extends Error {
  constructor() {
    super(
      "BINDWATCH_ENCRYPTION_KEY does not hold the key that this database was encrypted with. Set it to that one, which " +
        "an embedded server keeps in the file encryption-key in its data directory; nothing was changed. " +
        "If it is gone for good, start with BINDWATCH_ENCRYPTION_KEY_LOST=1, which keeps every call.",
    );
  }
}

/** For when the secret does not open what is stored. Only the operator can tell a lost secret from a mistyped one. */
export function stopUnlessLost(): void {
  if (process.env.BINDWATCH_ENCRYPTION_KEY_LOST !== "1") throw new WrongSecretError();
}
