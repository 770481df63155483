import type { Channel } from "@/domain/alerts/channel";
import { secretsOf } from "@/domain/config/secret-fields";
import { decrypt, encrypt } from "./cipher";
import type { Keyring } from "./keyring";

export const WHY_LOCKED =
  "This channel's secrets cannot be read, because BINDWATCH_ENCRYPTION_KEY does not hold the key that they were encrypted with.";

export function channelKey({ channels }: Keyring): Buffer {
  return Buffer.from(channels, "base64");
}

/** An address stays one, under a scheme to which nothing can be sent. Its host goes too: that alone can be the secret. */
function placeholder(field: string): string {
  return field === "url" ? "encrypted://unknown" : "encrypted";
}

/** The row to store: `secret` holds all of the channel's secrets, and `settings` only placeholders. */
export function sealChannel({ id, settings, secret }: Channel, key: Buffer): Channel {
  const secrets = secretsOf(settings);
  const placeholders = Object.keys(secrets).map((field) => [field, placeholder(field)]);
  return {
    id,
    settings: { ...settings, ...Object.fromEntries(placeholders) },
    secret: encrypt(JSON.stringify({ ...secrets, secret }), id, key),
  };
}

/** Undefined when none of the keys opens the row. */
export function openChannel(row: Channel, keys: Buffer[]): Channel | undefined {
  const opened = decrypt(row.secret, row.id, keys);
  if (!opened) return undefined;
  const { secret, ...secrets } = JSON.parse(opened);
  return { id: row.id, settings: { ...row.settings, ...secrets }, secret };
}
