import { Buffer } from "node:buffer";
import { builtin, requireBuiltin } from "../runtime";
import { awaited, type Steps } from "../wait";
import { DIGEST_CHARS } from "./format";

export type Digest = (text: string) => string;

/** Next's edge runtime has only Web Crypto, whose answers come later. */
const canDigestAtOnce = builtin("node:crypto")?.hash !== undefined;

const PIECE_CHARS = 256 * 1024;
/** No line holds a NUL of its own. */
const PLACEHOLDER = /\0(\d+)\0/g;

/** SHA-256, or HMAC-SHA-256 under a secret, cut to 66 bits. */
export function digestWith(secret: string | undefined): Digest {
  const { createHmac, hash } = requireBuiltin("node:crypto");
  if (!secret) return (text) => hash("sha256", text, "base64url").slice(0, DIGEST_CHARS);
  return (text) => createHmac("sha256", secret).update(text).digest("base64url").slice(0, DIGEST_CHARS);
}

function* digestInPieces(text: string, secret: string | undefined): Steps<string> {
  const { createHash, createHmac } = requireBuiltin("node:crypto");
  const hash = secret ? createHmac("sha256", secret) : createHash("sha256");
  for (let start = 0; start < text.length; yield) {
    let end = start + PIECE_CHARS;
    // Half of a surrogate pair would be encoded as another character.
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    hash.update(text.slice(start, end));
    start = end;
  }
  return hash.digest("base64url").slice(0, DIGEST_CHARS);
}

async function digestByWebCrypto(text: string, secret: string | undefined): Promise<string> {
  const [{ subtle }, bytes] = [crypto, Buffer.from(text)];
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = secret && (await subtle.importKey("raw", Buffer.from(secret), hmac, false, ["sign"]));
  const base64 = Buffer.from(await (key ? subtle.sign(hmac, key, bytes) : subtle.digest("SHA-256", bytes)));
  return base64.toString("base64").slice(0, DIGEST_CHARS).replaceAll("+", "-").replaceAll("/", "_");
}

/** Gives a placeholder for each digest that cannot be had in a moment, and computes those afterwards. */
export class PostponedDigests {
  private readonly texts: string[] = [];
  private readonly digestNow: Digest | undefined;

  constructor(private readonly secret: string | undefined) {
    this.digestNow = canDigestAtOnce ? digestWith(secret) : undefined;
  }

  readonly digest: Digest = (text) =>
    this.digestNow && text.length <= PIECE_CHARS ? this.digestNow(text) : `\0${this.texts.push(text) - 1}\0`;

  get isEmpty(): boolean {
    return this.texts.length === 0;
  }

  /** Gives the function that fills in a line's placeholders. */
  *compute(): Steps<(line: string) => string> {
    const { texts, secret } = this;
    const digests = canDigestAtOnce
      ? yield* this.digestAll()
      : yield* awaited(Promise.all(texts.map((text) => digestByWebCrypto(text, secret))));
    return (line) => line.replace(PLACEHOLDER, (_, index) => digests[index] ?? "");
  }

  private *digestAll(): Steps<string[]> {
    const digests: string[] = [];
    for (const text of this.texts) digests.push(yield* digestInPieces(text, this.secret));
    return digests;
  }
}
