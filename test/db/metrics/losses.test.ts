import { expect, test } from "vitest";
import { readHealth } from "@/db/health/read-health";
import { freshDatabase } from "../../support/database";
import { startIngest } from "../../support/events";

test("Health tells a shed outline from a lost event", async () => {
  const { db } = await freshDatabase();
  const ingest = await startIngest(db);
  await ingest.post({ events: [], sender: { id: "one", service: "busy", losses: { queue_full: 2, outline_shed: 5 } } });
  ingest.close();
  await expect
    .poll(async () => (await readHealth(db)).problems.map(({ message }) => message), { timeout: 30_000 })
    .toEqual(["The hooks in “busy” lost 2 events.", "The hooks in “busy” had no room for the outlines of 5 calls."]);
});
