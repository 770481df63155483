import { ApiError } from "@/domain/errors";
import type { Database } from "../client";
import journal from "../migrations/meta/_journal.json";
import { openKeyrings } from "../secrets/keyring";

const TIMEOUT_MS = 3000;

/** Throws unless the database answers promptly, and this replica can still use it. Another's start can end that. */
export async function checkServing(db: Database): Promise<void> {
  const query = db.$client`select count(*)::int as applied from schema_migrations`;
  const [migrations] = await query.signal(AbortSignal.timeout(TIMEOUT_MS));
  if (migrations?.applied > journal.entries.length) {
    throw new ApiError(503, "outdated", "A newer Bindwatch has migrated the database. Upgrade this replica.");
  }
  if ((await openKeyrings(db)).length === 0) {
    throw new ApiError(
      503,
      "outdated",
      "The installation's secret has changed. Restart this replica with the new one.",
    );
  }
}
