import { sql } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { adminKeyFromEnv, authenticateKey, createKey, hasKeys, hasScope } from "@/auth/keys";
import { listKeys, revokeKey } from "@/db/access/keys";
import { connect, disconnect, rows } from "@/db/client";
import { SCOPES } from "@/domain/access/roles";
import { freshDatabase } from "../support/database";

const { db, url } = await freshDatabase();
const lastUse = async (id: string) => (await listKeys(db)).find((key) => key.id === id)?.last_used_at;

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe("a stored key", () => {
  it("is known by its hash alone, until it is revoked", async () => {
    expect(await hasKeys(db)).toBe(false);
    const { id, key } = await createKey(db, { name: "agent", scope: "ingest", environment: "staging" });
    expect(await hasKeys(db)).toBe(true);
    expect(JSON.stringify(await rows(db, sql`select * from api_keys`))).not.toContain(key.slice(9));
    expect(await authenticateKey(db, `bearer  ${key} `)).toEqual({
      id,
      services: null,
      accounts: null,
      scope: "ingest",
      environment: "staging",
    });

    await revokeKey(db, id);
    expect(await authenticateKey(db, `Bearer ${key}`)).toBeUndefined();
    expect(await hasKeys(db)).toBe(false);
  });

  it.each([undefined, null, "", "Bearer", "Bearer ", "Bearer bw_unknown", "Basic abc", "Bearer \0'"])(
    "is not found for the header %j",
    async (header) => expect(await authenticateKey(db, header)).toBeUndefined(),
  );

  it("costs one query for 64 requests that arrive together", async () => {
    const { id, key } = await createKey(db, { name: "busy", scope: "ingest" });
    await authenticateKey(db, `Bearer ${key}`);
    const statements = vi.spyOn(db.$client, "unsafe");
    const found = await Promise.all(Array.from({ length: 64 }, () => authenticateKey(db, `Bearer ${key}`)));
    expect(found.map((each) => each?.id)).toEqual(Array(64).fill(id));
    expect(statements).toHaveBeenCalledTimes(1);
  });

  it("records its last use once a minute", async () => {
    const { id, key } = await createKey(db, { name: "used", scope: "read" });
    expect(await lastUse(id)).toBeNull();
    await authenticateKey(db, `Bearer ${key}`);
    const first = await lastUse(id);
    expect(first).not.toBeNull();
    await authenticateKey(db, `Bearer ${key}`);
    expect(await lastUse(id)).toBe(first);

    await db.execute(sql`update api_keys set last_used_at = '2001-01-01Z'`);
    await authenticateKey(db, `Bearer ${key}`);
    expect(await lastUse(id)).not.toMatch(/^2001/);
  });

  it("still works while the database takes no writes", async () => {
    const { id, key } = await createKey(db, { name: "reader", scope: "read" });
    const readOnly = connect(url, { max: 1 });
    await readOnly.execute(sql`set default_transaction_read_only = on`);
    expect((await authenticateKey(readOnly, `Bearer ${key}`))?.id).toBe(id);
    expect(await lastUse(id)).toBeNull();
    await disconnect(readOnly);
  });

  it("is not taken for a wrong one when the database is gone", async () => {
    const { key } = await createKey(db, { name: "outage", scope: "ingest" });
    const closed = connect(url);
    await disconnect(closed);
    await expect(authenticateKey(closed, `Bearer ${key}`)).rejects.toThrow();
  });
});

describe("BINDWATCH_ADMIN_KEY", () => {
  it("has every scope", async () => {
    vi.stubEnv("BINDWATCH_ADMIN_KEY", "k".repeat(24));
    expect((await authenticateKey(db, `Bearer ${"k".repeat(24)}`))?.scope).toBe("admin");
    expect(await authenticateKey(db, `Bearer ${"k".repeat(25)}`)).toBeUndefined();
  });

  it("is refused when it is short", () => {
    vi.stubEnv("BINDWATCH_ADMIN_KEY", "k".repeat(23));
    expect(adminKeyFromEnv).toThrow("at least 24 characters; it has 23");
  });
});

it("gives only admin more than its own scope", () => {
  const granted = SCOPES.map((held) => SCOPES.filter((needed) => hasScope(held, needed)));
  expect(granted).toEqual([["ingest"], ["read"], ["ingest", "read", "admin"]]);
});
