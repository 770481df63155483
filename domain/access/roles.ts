import { z } from "zod";
import { shownLimitFields } from "./limit";

export const SCOPES = ["ingest", "read", "admin"] as const;
export type KeyScope = (typeof SCOPES)[number];

/** Each role may do all that those before it may. */
export const ROLES = ["viewer", "responder", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const A_ROLE: Record<Role, string> = { viewer: "a viewer", responder: "a responder", admin: "an admin" };

export function hasRole(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

/** What an operation can require, and the key or the person who meets it. No key has a `respond` scope. */
export const REQUIREMENTS = {
  ingest: { key: "ingest", role: "admin" },
  read: { key: "read", role: "viewer" },
  respond: { key: "admin", role: "responder" },
  admin: { key: "admin", role: "admin" },
} as const satisfies Record<string, { key: KeyScope; role: Role }>;
export type Requirement = keyof typeof REQUIREMENTS | "open";

export const PASSWORD_LENGTH = { min: 12, max: 128 };

export const personSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
});
export type Person = z.output<typeof personSchema>;

export const memberSchema = personSchema.extend({
  suspended: z.boolean().describe("The identity provider refused them. Setting their role restores their access"),
  ...shownLimitFields,
  groups: z.array(z.string()).nullable().describe("At their last single sign-on. Null if they never used it"),
});
export type Member = z.output<typeof memberSchema>;

export const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  ...shownLimitFields,
  expires_at: z.iso.datetime(),
});
export type Invitation = z.output<typeof invitationSchema>;

export const listedKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  scope: z.enum(SCOPES),
  environment: z.string().nullable(),
  ...shownLimitFields,
  hint: z.string().describe("The key's first characters"),
  created_at: z.iso.datetime(),
  last_used_at: z.iso.datetime().nullable().describe("To within a minute"),
  revoked_at: z.iso.datetime().nullable(),
});
export type ListedKey = z.output<typeof listedKeySchema>;
