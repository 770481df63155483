import { z } from "zod";
import { storableText } from "../text";
import { limitFields, limitOf } from "./limit";
import { PASSWORD_LENGTH, ROLES, SCOPES } from "./roles";

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("must be an email address"));

const name = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(200, "must be at most 200 characters")
  .transform(storableText);
const password = z.string().max(PASSWORD_LENGTH.max, `must be at most ${PASSWORD_LENGTH.max} characters`);
const newPassword = password.min(PASSWORD_LENGTH.min, `must be at least ${PASSWORD_LENGTH.min} characters`);

export const signInSchema = z.object({ email: emailSchema, password });

export const acceptanceSchema = z.object({
  token: z.string(),
  password: newPassword.optional(),
  name: name.optional(),
  email: emailSchema.optional(),
});

export const passwordChangeSchema = z.object({ current_password: password, new_password: newPassword });

export const NO_LIMITED_ADMIN = "An admin cannot be limited, since they could lift the limit.";

export const newInvitationSchema = z
  .strictObject({ email: emailSchema, role: z.enum(ROLES), ...limitFields })
  .refine((invited) => invited.role !== "admin" || !limitOf(invited), NO_LIMITED_ADMIN);

export const personChangeSchema = z.strictObject({ role: z.enum(ROLES).optional(), ...limitFields });

export const newGroupLimitSchema = z
  .strictObject({
    group: name.describe("As the identity provider sends it. `*` is anyone in no other limited group"),
    ...limitFields,
  })
  .refine(limitOf, "Name some services, some accounts, or both.");

// Strict, because a misspelt `environment` would otherwise make a key that can write to all of them.
export const newKeySchema = z
  .strictObject({
    name,
    scope: z.enum(SCOPES),
    environment: name.nullish().describe("The one environment that this ingest key may write to"),
    ...limitFields,
  })
  .refine((key) => key.scope !== "admin" || !limitOf(key), "An admin key cannot be limited, since it can make keys.")
  .refine(({ scope, environment }) => scope === "ingest" || environment == null, {
    path: ["environment"],
    message: "only an ingest key can be bound to one",
  });
