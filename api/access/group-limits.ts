import { deleteGroupLimit, listGroupLimits, saveGroupLimit } from "@/db/access/limits";
import { groupLimitSchema } from "@/domain/access/limit";
import { newGroupLimitSchema } from "@/domain/access/schemas";
import { notFound } from "@/domain/errors";
import { listOf, operation } from "../core/operation";

export const getGroupLimits = operation({
  route: "GET /api/v1/group-limits",
  scope: "admin",
  summary: "List the limits of single sign-on groups",
  result: listOf("groups", groupLimitSchema),
  handle: async ({ db }) => ({ groups: await listGroupLimits(db) }),
});

export const putGroupLimit = operation({
  route: "PUT /api/v1/group-limits",
  scope: "admin",
  summary: "Limit a group",
  description: "Replaces the limit that the group has.",
  body: newGroupLimitSchema,
  result: groupLimitSchema,
  handle: ({ db, body }) => saveGroupLimit(db, body),
});

export const liftGroupLimit = operation({
  route: "DELETE /api/v1/group-limits/{id}",
  scope: "admin",
  summary: "Lift a group's limit",
  uuidOf: "group limit",
  handle: async ({ db, id }) => {
    if (!(await deleteGroupLimit(db, id))) throw notFound("group limit");
  },
});
