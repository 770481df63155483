import { z } from "zod";
import { changePerson, type Issuer, invite, issueResetLink, removePerson } from "@/auth/people";
import { deleteLinks, listInvitations } from "@/db/access/links";
import { listPeople } from "@/db/access/people";
import { invitationSchema, memberSchema, personSchema } from "@/domain/access/roles";
import { newInvitationSchema, personChangeSchema } from "@/domain/access/schemas";
import { notFound } from "@/domain/errors";
import { type Context, listOf, operation } from "../core/operation";

const link = z.object({
  id: z.string(),
  url: z.string().describe("Works once, and is not shown again"),
  expires_at: z.iso.datetime(),
});

function issuerOf({ origin, caller }: Pick<Context, "origin" | "caller">): Issuer {
  return { origin, createdBy: caller.kind === "person" ? caller.id : undefined };
}

export const getPeople = operation({
  route: "GET /api/v1/people",
  scope: "admin",
  summary: "List people",
  result: listOf("people", memberSchema),
  handle: async ({ db }) => ({ people: await listPeople(db) }),
});

export const patchPerson = operation({
  route: "PATCH /api/v1/people/{id}",
  scope: "admin",
  summary: "Change a role or a limit",
  description:
    "What is not given stays, and a null lifts that limit. Giving a role also restores someone who is suspended.",
  body: personChangeSchema,
  result: personSchema,
  handle: ({ db, id, body }) => changePerson(db, id, body),
});

export const deletePerson = operation({
  route: "DELETE /api/v1/people/{id}",
  scope: "admin",
  summary: "Remove a person",
  handle: ({ db, id }) => removePerson(db, id),
});

export const postResetLink = operation({
  route: "POST /api/v1/people/{id}/reset-link",
  scope: "admin",
  summary: "Make a link that sets a password",
  result: link,
  handle: (input) => issueResetLink(input.db, input.id, issuerOf(input)),
});

export const getInvitations = operation({
  route: "GET /api/v1/invitations",
  scope: "admin",
  summary: "List open invitations",
  result: listOf("invitations", invitationSchema),
  handle: async ({ db }) => ({ invitations: await listInvitations(db) }),
});

export const postInvitation = operation({
  route: "POST /api/v1/invitations",
  scope: "admin",
  summary: "Invite someone",
  body: newInvitationSchema,
  result: link,
  handle: (input) => invite(input.db, input.body, issuerOf(input)),
});

export const deleteInvitation = operation({
  route: "DELETE /api/v1/invitations/{id}",
  scope: "admin",
  summary: "Withdraw an invitation",
  uuidOf: "invitation",
  handle: async ({ db, id }) => {
    if (!(await deleteLinks(db, "id", id))) throw notFound("invitation");
  },
});
