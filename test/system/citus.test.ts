import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, inject, test } from "vitest";
import { CITUS_SHARDS, CITUS_WORKERS, joinWorkers } from "../support/citus";
import { query } from "../support/processes";
import { databaseOf, LONG_RETENTION, recordOf } from "../support/released";
import { ENCRYPTION_KEY } from "../support/secret";
import { BIN, buildProduct, cleanEnv } from "../support/server";
import { serverForTest } from "../support/server-for-test";

test("`distribute` moves a database of 0.1.0 to the workers, and every answer stays the same", async () => {
  const { url } = await databaseOf("0.1.0");
  await buildProduct();
  const distribute = () =>
    promisify(execFile)(process.execPath, [BIN, "distribute", "--shards", String(CITUS_SHARDS)], {
      env: { ...cleanEnv(), DATABASE_URL: url, BINDWATCH_ENCRYPTION_KEY: ENCRYPTION_KEY },
    });
  await expect(distribute()).rejects.toThrow("This database has no Citus");

  await joinWorkers(inject("postgresUrl"), new URL(url).pathname.slice(1));
  expect((await distribute()).stdout).toBe("Moved to the workers: calls, outlines.\n");
  expect((await distribute()).stdout).toBe("This database is already distributed.\n");
  for (const table of ["calls", "outlines"]) {
    const holders = `select distinct nodename, nodeport
      from run_command_on_placements('${table}', 'select count(*) from %s') where result::int > 0`;
    expect(await query(url, holders)).toHaveLength(CITUS_WORKERS.length);
  }

  const server = await serverForTest({ databaseUrl: url, env: LONG_RETENTION });
  const release = recordOf("0.1.0");
  for (const [route, answer] of Object.entries<object>(release.answers)) {
    expect(await (await server.api(route)).json(), route).toMatchObject(answer);
  }
  expect(await (await server.api("/api/v1/events", { json: release.event })).json()).toMatchObject({ duplicates: 1 });
});
