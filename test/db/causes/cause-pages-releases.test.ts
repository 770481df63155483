import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { causeHistories } from "@/db/causes/cause-history";
import { getCause } from "@/db/causes/get-cause";
import { listCauses } from "@/db/causes/list-causes";
import { setCauseStatus } from "@/db/causes/status";
import { migrate } from "@/db/migrate";
import { DAY_MS, HOUR_MS, toIso } from "@/domain/time";
import { MIGRATIONS } from "../../support/database";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";
import { databaseOf } from "../../support/released";

const { db, traffic } = await diagnosedTraffic();

/** A service whose story begins ten days ago, and whose cause is a date in the prompt. */
function service() {
  const t = traffic();
  t.clock.now -= 10 * DAY_MS;
  const key = {
    environment: t.environment,
    service: "support-agent",
    cause: "system_rerendered",
    path: "system.1",
  } as const;
  const scope = { ...t.scope(), from: t.clock.now };
  async function read(): Promise<any> {
    await t.settle();
    const [row] = (await listCauses(db, scope)).rows;
    const detail = await getCause(db, { ...scope, key, interval: "day" });
    expect(row?.since_release).toBe(detail?.summary.since_release);
    return { ...detail, ...detail?.summary };
  }
  return {
    ...t,
    read,
    good: (release: string) => t.chat({ release }).turns(3),
    bad: (release: string) => t.brokenChat({ release }),
    wait(ms: number) {
      t.clock.now += ms;
    },
    async mark(status: any, fields = {}) {
      await t.settle();
      await setCauseStatus(db, { key, status, ...fields });
    },
  };
}

describe("since_release", () => {
  it("passes over a release that only reworded the prompt", async () => {
    const s = service();
    const running = await s.good("2.0.0");
    running.labels.release = "2.1.0";
    await running.redate();
    expect(await s.read()).toMatchObject({ first_release: "2.1.0", since_release: null, recurring_since: null });
    s.wait(4 * DAY_MS);
    await s.bad("2.3.0");
    const recurring_since = toIso(s.clock.now);
    await s.bad("2.3.1");
    expect(await s.read()).toMatchObject({ first_release: "2.1.0", since_release: "2.3.0", recurring_since });
  });

  it("names the relapse after a fix that nobody marked, although an old instance lingers", async () => {
    const s = service();
    await s.bad("1.4.0");
    await s.good("1.4.1");
    await s.bad("1.4.0");
    expect((await s.read()).since_release).toBe("1.4.0");
    await s.bad("1.5.0");
    await s.bad("1.4.0");
    expect((await s.read()).since_release).toBe("1.5.0");
  });

  it.each([
    ["a rollback", true, "1.5.0"],
    ["no rollback", false, "1.4.0"],
  ])("after %s between two bad releases", async (_, rollback, expected) => {
    const s = service();
    await s.good("1.3.0");
    await s.bad("1.4.0");
    if (rollback) await s.good("1.3.0");
    await s.bad("1.5.0");
    expect((await s.read()).since_release).toBe(expected);
  });

  it("does not take a short-lived release for the fix of a rare cause, unless a person says so", async () => {
    const s = service();
    await s.bad("1.0");
    for (let healthy = 0; healthy < 6; healthy++) await s.good("1.0");
    await s.good("1.1");
    await s.mark("resolved", { release: "1.1" });
    await s.bad("1.2");
    expect((await s.read()).since_release).toBe("1.2");
    await s.mark("open");
    expect((await s.read()).since_release).toBe("1.0");
  });
});

it("a cause's release is named by its conversations, however many calls they make", async () => {
  const t = traffic();
  t.clock.now -= 6 * DAY_MS;
  const scope = { ...t.scope(), from: t.clock.now };
  for (const [release, broken] of Object.entries({ r1: 1, r2: 0, r3: 1 })) {
    for (let index = 0; index < 12; index++)
      await (index < broken ? t.brokenChat({ release }) : t.chat({ release }).turns(release === "r2" ? 12 : 2));
    t.clock.now += DAY_MS;
  }
  await t.settle();
  expect((await listCauses(db, scope)).rows).toMatchObject([{ since_release: "r1" }]);
});

describe("a fix", () => {
  it.each(["by name", "by the time of its first call"])("given %s outlasts an old instance", async (how) => {
    const s = service();
    await s.bad("1.4.0");
    const since = s.clock.now + 1000;
    await s.good("1.4.1");
    await s.bad("1.4.0");
    await s.mark("resolved", how === "by name" ? { release: "1.4.1" } : { since });
    expect(await s.read()).toMatchObject({
      status: "resolved",
      since: toIso(since),
      fixed_release: "1.4.1",
      since_fix: { conversations: 1, recurring: 0, on_older_releases: 1 },
    });
    await s.bad("1.4.1");
    expect(await s.read()).toMatchObject({ status: "reopened", since_release: "1.4.0" });
  });

  it("can be a rollback, and fails when the bad release is back for good", async () => {
    const s = service();
    await s.good("1.3.0");
    await s.bad("1.4.0");
    expect((await s.read()).fix_candidates).toMatchObject([{ release: "1.3.0", rollback: true }]);
    await s.mark("resolved", { release: "1.3.0", since: s.clock.now + 1 });
    await s.good("1.3.0");
    await s.bad("1.4.0");
    expect(await s.read()).toMatchObject({ status: "resolved", since_fix: { conversations: 1, on_older_releases: 1 } });
    s.wait(3 * HOUR_MS);
    await s.bad("1.4.0");
    expect(await s.read()).toMatchObject({ status: "reopened", since_fix: { conversations: 2, recurring: 1 } });
  });

  it("fails when a later release breaks a conversation begun before it", async () => {
    const s = service();
    const old = await s.bad("1.4.0");
    await s.good("1.4.1");
    await s.mark("resolved", { release: "1.4.1" });
    old.labels.release = "1.5.0";
    await old.redate("Wednesday");
    expect((await s.read()).status).toBe("resolved");
    await old.redate("Thursday");
    expect(await s.read()).toMatchObject({
      status: "reopened",
      since_release: "1.5.0",
      since_fix: { conversations: 1, recurring: 0, begun_earlier: 1 },
    });
  });

  it("comes back, with its date, when `intended` is undone", async () => {
    const s = service();
    await s.bad("1.4.0");
    await s.mark("intended");
    await s.mark("not_intended");
    expect(await s.read()).toMatchObject({ status: "open", since: null });
    await s.good("1.4.1");
    await s.mark("resolved", { release: "1.4.1" });
    await s.bad("1.5.0");
    const { since } = await s.read();
    for (const status of ["intended", "intended", "not_intended", "not_intended"]) await s.mark(status);
    expect(await s.read()).toMatchObject({ status: "reopened", since, fixed_release: "1.4.1" });
  });
});

it("keeps release 0.1.0's marks, and finds the release of one that was dated by it", async () => {
  const old = await databaseOf("0.1.0");
  const [fix]: any[] = await old.db.execute(sql`select release, min(first_seen)::text as shipped from sources
    where (environment, service) = ('production', 'support-agent') group by release order by 2 desc limit 1`);
  await old.db.execute(
    sql`insert into cause_marks values ('production', 'support-agent', 'tail_kept', '', 'resolved', ${fix.shipped})`,
  );
  await migrate(old.db, MIGRATIONS);
  expect([...(await old.db.execute(sql`select fixed_release from cause_marks where cause = 'tail_kept'`))]).toEqual([
    { fixed_release: fix.release },
  ]);
  const key = {
    environment: "production",
    service: "support-agent",
    cause: "system_rerendered",
    path: "system.0",
  } as const;
  expect(await causeHistories(old.db, [key])).toMatchObject([
    { status: "resolved", since: "2026-12-25T11:44:06.471Z" },
  ]);
});
