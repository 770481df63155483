import { expect, it } from "vitest";
import { z } from "zod";
import { deleteKey, getKeys, postKey } from "@/api/access/keys";
import type { Caller } from "@/api/core/caller";
import { runOperation } from "@/api/core/run";
import { freshDatabase } from "../support/database";

const { db } = await freshDatabase();
const as = (caller: Caller) => ({ db, caller, origin: "http://localhost" });
const admin = as({ kind: "key", id: "k", scope: "admin", environment: null });

it("runs an operation without an HTTP request", async () => {
  await runOperation(postKey, admin, { readBody: () => ({ name: " agent ", scope: "read" }) });
  expect(await runOperation(getKeys, admin)).toMatchObject({ keys: [{ name: "agent", scope: "read" }] });
});

it("checks the caller and the input there too", async () => {
  const viewer = as({ kind: "person", id: "p", name: "Viewer", email: "viewer@example.com", role: "viewer" });
  await expect(runOperation(getKeys, as({ kind: "anonymous" }))).rejects.toMatchObject({ status: 401 });
  await expect(runOperation(getKeys, viewer)).rejects.toMatchObject({ status: 403 });
  await expect(runOperation(deleteKey, admin, { id: "no-uuid" })).rejects.toMatchObject({ status: 404 });
  await expect(runOperation(postKey, admin, { readBody: () => ({}) })).rejects.toBeInstanceOf(z.ZodError);
});
