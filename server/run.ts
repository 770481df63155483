import path from "node:path";
import type { Logger } from "pino";
import { adminKeyFromEnv, createKey } from "@/auth/keys";
import { publicOriginFromEnv } from "@/auth/origins";
import { passwordsAreOn, ssoFromEnv } from "@/auth/sso/settings";
import { auditDaysFromEnv } from "@/db/audit/log";
import { connect, type Database, disconnect, isDirect, type PoolOptions } from "@/db/client";
import { CLUSTER } from "@/db/embedded/layout";
import { startEmbedded } from "@/db/embedded/start";
import { checkDiskSetting } from "@/db/health/disk";
import { migrate } from "@/db/migrate";
import { retentionFromEnv } from "@/db/retention/periods";
import { secretsFromEnv } from "@/db/secrets/installation-secret";
import { createIngestHandler } from "@/ingest/handler";
import { version } from "@/package.json";
import { externalPostgres } from "./database";
import { backgroundJobs } from "./jobs";
import { type Lifetime, untilSignal } from "./lifetime";
import { listen } from "./listener";
import { captureConsole, createLog } from "./log";
import { loadNextApp } from "./next-app";
import { packagePath } from "./package-path";
import { POOLS } from "./pools";
import { createRouter } from "./router";
import { schedule } from "./scheduler";
import { loadSecretFile } from "./secret-file";
import { demoSteps, printWelcome, startSteps } from "./welcome";

export interface StartOptions {
  port: number;
  host: string;
  dataDir: string;
  demo: boolean;
}

/** Only the embedded one has a `dataDir`. */
async function openPostgres(
  { dataDir, demo }: StartOptions,
  log: Logger,
  { onStop }: Lifetime,
): Promise<{ url: string; dataDir?: string }> {
  const onTrouble = (err: unknown): void => log.error({ err }, "embedded database failed");
  // Simulated traffic never goes into a real database, whatever DATABASE_URL says.
  const external = demo ? undefined : await externalPostgres();
  if (external) return external;
  const folder = demo ? path.join(dataDir, "demo") : dataDir;
  const embedded = await startEmbedded(folder, { fresh: demo, onTrouble });
  onStop(embedded.stop);
  loadSecretFile(folder);
  process.env.BINDWATCH_DATABASE_DISK = path.resolve(folder, CLUSTER);
  return { url: embedded.url, dataDir: folder };
}

async function playDemo(db: Database, url: string, log: Logger, { onStop, unlessStopped }: Lifetime): Promise<void> {
  process.stdout.write("Simulating two weeks of traffic…\n");
  const { key } = await createKey(db, { name: "Demo traffic", scope: "ingest" });
  const { startDemo } = await import("./demo");
  const demo = startDemo({ url, key, log });
  onStop(demo.stop);
  await unlessStopped(demo.ready);
}

async function start(options: StartOptions, lifetime: Lifetime): Promise<void> {
  const { onStop, unlessStopped } = lifetime;
  // Settings and the port come first, so that a mistake in them stops the start before it touches any data.
  adminKeyFromEnv();
  auditDaysFromEnv();
  checkDiskSetting();
  ssoFromEnv();
  passwordsAreOn();
  const publicOrigin = publicOriginFromEnv();
  const retention = retentionFromEnv();
  const log = createLog();
  captureConsole(log);
  const listener = await listen(options.host, options.port);
  onStop(listener.drain);
  const origin = publicOrigin ?? listener.url;

  const postgres = await openPostgres(options, log, lifetime);
  secretsFromEnv();
  const pool = (poolOptions: PoolOptions): Database => {
    const db = connect(postgres.url, poolOptions);
    onStop(() => disconnect(db));
    return db;
  };
  const migrator = pool(POOLS.migration);
  const migrations = await unlessStopped(migrate(migrator, packagePath("db/migrations")));
  await disconnect(migrator);
  const db = pool(POOLS.jobs);

  Object.assign(process.env, { DATABASE_URL: postgres.url, BINDWATCH_DEMO: options.demo ? "1" : "" });
  const ingestDb = pool({ ...POOLS.ingest, prepare: await unlessStopped(isDirect(db)) });
  const ingest = createIngestHandler({ db: ingestDb, retention, log });
  const router = createRouter(ingest, await unlessStopped(loadNextApp(options.host, listener.port)), log);
  onStop(schedule(backgroundJobs({ db, databaseUrl: postgres.url, log, retention, origin }), log));
  const steps = await (options.demo ? demoSteps(db, origin) : startSteps(db, origin, postgres.dataDir));
  listener.serve(router);
  // Again, so that on a signal the requests in flight are finished while the database is still there.
  onStop(listener.drain);
  if (options.demo) await playDemo(db, listener.url, log, lifetime);

  log.info({ version, url: listener.url, demo: options.demo, migrations }, "started");
  onStop(async () => log.info("stopping"));
  printWelcome(listener.url, steps);
}

export function runServer(options: StartOptions): Promise<void> {
  return untilSignal((lifetime) => start(options, lifetime));
}
