import { sql } from "drizzle-orm";
import type { Channel } from "@/domain/alerts/channel";
import { type Executor, rows } from "../client";
import { channelKey, openChannel, sealChannel } from "./channel-secrets";
import { isEncrypted } from "./cipher";
import { secretsFromEnv, stopUnlessLost } from "./installation-secret";
import { addKeyring } from "./keyring";

/**
 * The end of migration 0010. Until then the cookies' key was stored as it is, and a channel's secrets either so or
 * under the installation's secret itself.
 */
export async function convertSecrets(tx: Executor): Promise<void> {
  const [cookies] = await rows<{ value: string }>(tx, sql`select value from secrets where name = 'session'`);
  const key = channelKey(await addKeyring(tx, cookies?.value));
  await tx.execute(sql`drop table secrets`);

  for (const row of await rows<Channel>(tx, sql`select id, settings, secret from alert_channels`)) {
    const channel = isEncrypted(row.secret) ? openChannel(row, secretsFromEnv()) : row;
    if (!channel) {
      stopUnlessLost();
      continue;
    }
    const { id, settings, secret } = sealChannel(channel, key);
    await tx.execute(sql`update alert_channels
      set settings = ${JSON.stringify(settings)}::text::jsonb, secret = ${secret} where id = ${id}`);
  }
}
