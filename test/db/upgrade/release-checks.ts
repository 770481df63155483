import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { expect, test } from "vitest";
import { type Database, rows } from "@/db/client";
import { MIGRATIONS } from "../../support/database";
import type { Server } from "../../support/server";

/** These told of sampling, or counted what is now counted by conversation. */
const RETIRED = [
  "searched_from",
  "sampled_from",
  "sampled_calls",
  "stands_alone",
  "behaviors",
  "one_shot_calls",
  "matched_call",
];

/** The upgrade adds the default rules that an installation never had. */
const ADDED_RULES = [{ name: "Standing mismatches" }, { name: "Rescued conversations" }];

/** In 0.2.1's conversation "healthy", a title call came a second after the last turn. A helper call no longer counts. */
function lessHelperCall(row: any) {
  if (row?.label !== "healthy" || !row.models?.includes("claude-haiku-5-5")) return row;
  return {
    ...row,
    last_time: new Date(Date.parse(row.last_time) - 1000).toISOString(),
    models: row.models.filter((model: string) => model !== "claude-haiku-5-5"),
    outlined: row.outlined - 1,
    reporting: row.reporting - 1,
  };
}

/** A dashboard's route may change between releases. Its figures may not. */
export function asAskedToday(route: string, answer: any): [string, any] {
  if (route.includes("/causes/summaries")) return [route.replace("/summaries", ""), { rows: answer.rows }];
  if (route.startsWith("/api/v1/waste") && answer.unpriced_models.length > 0) {
    // Those models have a price now. All their waste is thinking, at $20 for a million tokens beside the others' $50.
    const theirs = answer.lost_thinking_tokens - (answer.dollars * 1e6) / 50;
    return [
      route,
      { ...answer, dollars: expect.closeTo(answer.dollars + (theirs * 20) / 1e6, 6), unpriced_models: [] },
    ];
  }
  if (route.startsWith("/api/v1/audit")) {
    // An erased label's plain hash confirmed a guess, so the upgrade keys it.
    const keyed = (target: string) =>
      target.includes("SHA-256") ? expect.stringMatching(/^account \[erased \w+\]$/) : target;
    return [route, { ...answer, rows: answer.rows.map((row) => ({ ...row, target: keyed(row.target) })) }];
  }
  if (route.startsWith("/api/v1/incidents/")) {
    // A release is now named on the evidence of conversations, where 0.2.1 named none.
    const { since_release: _, last_good_release: __, ...rest } = answer;
    return [route, rest];
  }
  if (route.includes("/comparison")) return [route, answer];
  if (route === "/api/v1/alert-rules" || route === "/api/v1/config") {
    const added = ADDED_RULES.filter((rule) => !answer.rules.some(({ name }) => name === rule.name));
    return [route, { ...answer, rules: [...answer.rules, ...added] }];
  }
  const today = (name: string, value: any) => (RETIRED.includes(name) ? undefined : lessHelperCall(value));
  return [route, JSON.parse(JSON.stringify(answer), today)];
}

/** What must hold of every release's database after the upgrade. `upgraded` is called once the file's set-up has run. */
export function testUpgrade(release: any, upgraded: () => { db: Database; server: Server }) {
  test("every migration is applied, and the released ones are unedited", async () => {
    const applied = await rows<{ hash: string }>(
      upgraded().db,
      sql`select hash from schema_migrations order by version`,
    );
    expect(applied).toEqual(readMigrationFiles({ migrationsFolder: MIGRATIONS }).map(({ hash }) => ({ hash })));
  });

  test.each(Object.keys(release.answers).map((route, index) => [index, route.split("?")[0], route]))(
    "answer %i, from %s, is intact",
    async (_, __, route) => {
      const [today, answer] = asAskedToday(route as string, release.answers[route as string]);
      expect(await (await upgraded().server.api(today)).json()).toMatchObject(answer);
    },
  );

  test("its key and its password still work, and a resent event is still a duplicate", async () => {
    const { server } = upgraded();
    const headers = { authorization: `Bearer ${release.key}` };
    const resent = await server.api("/api/v1/events", { json: release.event, headers });
    expect(await resent.json()).toEqual({ accepted: 0, duplicates: 1, rejected: [] });
    expect((await server.api("/api/auth/sign-in", { json: release.person })).status).toBe(204);
  });
}
