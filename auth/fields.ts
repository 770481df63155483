import { z } from "zod";
import { ROLES } from "@/db/schema/people";

export const PASSWORD_LENGTH = { min: 12, max: 128 };

export const emailField = z.string().trim().toLowerCase().max(254).pipe(z.email("must be an email address"));

export const nameField = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(200, "must be at most 200 characters")
  .refine((text) => !/\p{Cc}/u.test(text), "must not hold control characters");

export const passwordField = z.string().max(PASSWORD_LENGTH.max, `must be at most ${PASSWORD_LENGTH.max} characters`);

export const newPasswordField = passwordField.min(
  PASSWORD_LENGTH.min,
  `must be at least ${PASSWORD_LENGTH.min} characters`,
);

export const roleField = z.enum(ROLES);
