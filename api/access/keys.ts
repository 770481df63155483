import { z } from "zod";
import { createKey } from "@/auth/keys";
import { listKeys, revokeKey } from "@/db/access/keys";
import { listedKeySchema } from "@/domain/access/roles";
import { newKeySchema } from "@/domain/access/schemas";
import { notFound } from "@/domain/errors";
import { listOf, operation } from "../core/operation";

export const getKeys = operation({
  route: "GET /api/v1/keys",
  scope: "admin",
  summary: "List keys",
  result: listOf("keys", listedKeySchema),
  handle: async ({ db }) => ({ keys: await listKeys(db) }),
});

export const postKey = operation({
  route: "POST /api/v1/keys",
  scope: "admin",
  summary: "Create a key",
  body: newKeySchema,
  result: z.object({ id: z.string(), key: z.string().describe("Not shown again") }),
  handle: ({ db, body }) => createKey(db, body),
});

export const deleteKey = operation({
  route: "DELETE /api/v1/keys/{id}",
  scope: "admin",
  summary: "Revoke a key",
  uuidOf: "key",
  handle: async ({ db, id }) => {
    if (!(await revokeKey(db, id))) throw notFound("key");
  },
});
