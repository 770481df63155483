import type { IncomingMessage } from "node:http";
import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { WIRE_LIMITS } from "@/sdk/event";
import { Refusal } from "./refusal";

function tooLarge(): Refusal {
  return new Refusal(
    "too_large",
    `The body is past the limit of ${WIRE_LIMITS.batchBytes / 2 ** 20} MiB, packed or unpacked.`,
  );
}

/** Reads a body up to the limit. `hold` is told of each chunk kept in memory, and throws when there is no room. */
export async function readBody(request: IncomingMessage, hold: (bytes: number) => void): Promise<string> {
  if (Number(request.headers["content-length"]) > WIRE_LIMITS.batchBytes) throw tooLarge();
  const encoding = request.headers["content-encoding"]?.toLowerCase() ?? "identity";
  if (encoding !== "gzip" && encoding !== "identity") {
    throw new Refusal("unreadable", "Content-Encoding must be gzip, or absent.");
  }

  // Not `pipeline`, which would destroy the socket before a refusal could be written to it.
  const unpacked = request.pipe(encoding === "gzip" ? createGunzip() : new PassThrough());
  finished(request).catch((error: Error) => unpacked.destroy(error));
  let packedBytes = 0;
  request.on("data", (chunk: Buffer) => {
    packedBytes += chunk.length;
    if (packedBytes > WIRE_LIMITS.batchBytes) unpacked.destroy(tooLarge());
  });

  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of unpacked) {
      bytes += chunk.length;
      if (bytes > WIRE_LIMITS.batchBytes) throw tooLarge();
      hold(chunk.length);
      chunks.push(chunk);
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("unreadable", `The body cannot be read: ${(error as Error).message}.`);
  }
}
