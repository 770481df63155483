import type { SenderTotal } from "@/db/health/senders";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { senderSchema } from "./event-schema";

/** A report that cannot be read is passed over: it must not cost the batch its events. */
export function senderTotals(raw: unknown, keyEnvironment?: string | null): SenderTotal[] {
  const sender = raw == null ? undefined : senderSchema.safeParse(raw).data;
  if (!sender) return [];
  const service = sender.service || UNKNOWN_LABEL;
  const environment = keyEnvironment || sender.environment || UNKNOWN_LABEL;
  return Object.entries({ ...sender.losses, unmonitored: sender.unmonitored ?? 0 })
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => ({ id: sender.id, service, environment, reason, count }));
}
