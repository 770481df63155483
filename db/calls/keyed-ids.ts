/** `import` names a record that has no id by its plain hash, which in a backup would confirm a guess at the record. */

import { createHmac } from "node:crypto";
import type { Executor } from "../client";
import { digestKey } from "../secrets/keyring";
import { idsOf, type NewCall, withIds } from "./new-call";

/** What `idFromContent` makes, in every release. A keyed id has another form, so none is keyed twice. */
export const PLAIN_ID = /^import_[0-9a-f]{32}$/;

const isPlain = (id: string | undefined): id is string => id !== undefined && PLAIN_ID.test(id);

export const keyedHex = (key: Buffer, text: string, chars: number): string =>
  createHmac("sha256", key).update(text).digest("hex").slice(0, chars);

export const keyedId = (key: Buffer, plain: string): string => `imported_${keyedHex(key, `id:${plain}`, 32)}`;

/** Keys each plain id in these calls, in their order. */
export async function withKeyedIds(db: Executor, calls: NewCall[]): Promise<NewCall[]> {
  const hasPlain = (call: NewCall): boolean => Object.values(idsOf(call)).some(isPlain);
  if (!calls.some(hasPlain)) return calls;
  const key = await digestKey(db);
  const keyed = (id: string | undefined): string | undefined => (isPlain(id) ? keyedId(key, id) : undefined);
  return calls.map((call) => {
    const { id, base, previous } = idsOf(call);
    return withIds(call, { id: keyed(id) ?? id, base: keyed(base), previous: keyed(previous) });
  });
}
