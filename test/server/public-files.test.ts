import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/server";
import { serverForTest } from "../support/server-for-test";

test("the icon and robots.txt are served without signing in", async () => {
  const server = await serverForTest();
  for (const file of ["icon.svg", "robots.txt"]) {
    const response = await fetch(`${server.url}/${file}`, { redirect: "manual" });
    expect(response.status).toBe(200);
    expect(await response.text()).toBe(readFileSync(path.join(ROOT, "public", file), "utf8"));
  }
});
