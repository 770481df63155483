import { afterAll, expect, test, vi } from "vitest";
import { database } from "@/api/core/database";
import { POST } from "@/app/api/v1/mcp/route";
import { createKey } from "@/auth/keys";
import { disconnect } from "@/db/client";
import { freshDatabase } from "../support/database";

const { db, url } = await freshDatabase();
vi.stubEnv("DATABASE_URL", url);
afterAll(() => disconnect(database()));
const { key } = await createKey(db, { name: "agent", scope: "read" });

function send(given: object, body = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}') {
  const headers = {
    host: "127.0.0.1:4680",
    authorization: `Bearer ${key}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    ...given,
  };
  const request = new Request("http://127.0.0.1:4680/api/v1/mcp", { method: "POST", headers, body });
  return POST(request, { params: Promise.resolve({}) });
}

test.each([
  [{}, "", 200],
  [{ origin: "http://127.0.0.1:4680" }, "", 200],
  [{ origin: "http://127.0.0.1:3000" }, "", 403],
  [{ origin: "null" }, "", 403],
  [{ origin: "http://rebound.example:4680", host: "rebound.example:4680" }, "", 403],
  [{ origin: "https://watch.example" }, "https://watch.example", 200],
  [{ origin: "https://other.example" }, "https://watch.example", 403],
])("a request with %j to the public address %j gets %i", async (headers, publicUrl, status) => {
  vi.stubEnv("BINDWATCH_PUBLIC_URL", publicUrl);
  expect((await send(headers)).status).toBe(status);
});

test("a wrong key is told how to authenticate", async () => {
  const response = await send({ authorization: "Bearer wrong" });
  expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, 'Bearer realm="Bindwatch"']);
});

test.each(["{", "", '{"hello": 1}', "null"])("the body %j is refused in JSON-RPC's form", async (body) => {
  const response = await send({}, body);
  expect(response.status).toBe(400);
  expect(await response.json()).toMatchObject({ jsonrpc: "2.0", id: null, error: { code: expect.any(Number) } });
});
