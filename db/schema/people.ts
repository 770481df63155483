import { hash } from "node:crypto";
import { boolean, customType, index, integer, pgTable, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { ROLES } from "@/domain/access/roles";
import { limitColumns } from "./limits";

export type { Person, Role } from "@/domain/access/roles";

const withTimezone = { withTimezone: true };
const stamps = {
  createdAt: timestamp("created_at", withTimezone).notNull().defaultNow(),
  updatedAt: timestamp("updated_at", withTimezone).notNull().defaultNow(),
};

// The next four tables are better-auth's user, session, account and verification, with the columns that it requires.

export const people = pgTable("people", {
  id: text("id").primaryKey(),
  name: text("name").notNull(),
  email: text("email").notNull().unique(),
  role: text("role", { enum: ROLES }).notNull(),
  /** The identity provider has refused them since they last got in. */
  suspended: boolean("suspended").notNull().default(false),
  ...limitColumns(),
  /** What the identity provider named at their last single sign-on. */
  groups: text("groups").array(),
  emailVerified: boolean("email_verified").notNull().default(false),
  image: text("image"),
  ...stamps,
});

const owner = {
  userId: text("person_id")
    .notNull()
    .references(() => people.id, { onDelete: "cascade" }),
};

export type SignInMethod = "password" | "sso" | "recovery";

/** Hashes what is written and what is searched for, so that no session can be taken from a copy of the database. */
const hashed = customType<{ data: string }>({ dataType: () => "text", toDriver: (token) => hash("sha256", token) });

export const sessions = pgTable(
  "sessions",
  {
    id: text("id").primaryKey(),
    ...owner,
    token: hashed("token_hash").notNull().unique(),
    expiresAt: timestamp("expires_at", withTimezone).notNull(),
    method: text("method").$type<SignInMethod>().notNull().default("password"),
    ipAddress: text("ip_address"),
    userAgent: text("user_agent"),
    ...stamps,
  },
  (table) => [index("sessions_person").on(table.userId)],
);

export const credentials = pgTable("credentials", {
  id: text("id").primaryKey(),
  ...owner,
  providerId: text("provider_id").notNull(),
  accountId: text("subject").notNull(),
  password: text("password_hash"),
  accessToken: text("access_token"),
  refreshToken: text("refresh_token"),
  idToken: text("id_token"),
  accessTokenExpiresAt: timestamp("access_token_expires_at", withTimezone),
  refreshTokenExpiresAt: timestamp("refresh_token_expires_at", withTimezone),
  scope: text("scope"),
  ...stamps,
});

export const verifications = pgTable("verifications", {
  id: text("id").primaryKey(),
  identifier: text("identifier").notNull(),
  value: text("value").notNull(),
  expiresAt: timestamp("expires_at", withTimezone).notNull(),
  ...stamps,
});

export type LinkPurpose = "first_admin" | "invitation" | "reset" | "recovery";

/** One-time links. Each lets its holder choose a password. */
export const signInLinks = pgTable("sign_in_links", {
  id: uuid("id").primaryKey().defaultRandom(),
  hash: text("hash").notNull().unique(),
  purpose: text("purpose").$type<LinkPurpose>().notNull(),
  /** Null for the first admin, who types it. */
  email: text("email"),
  /** Null for a reset that leaves the role as it is. */
  role: text("role", { enum: ROLES }),
  ...limitColumns(),
  /** An admin's links go with them, or a removed admin could come back through one. */
  createdBy: text("created_by").references(() => people.id, { onDelete: "cascade" }),
  createdAt: stamps.createdAt,
  expiresAt: timestamp("expires_at", withTimezone).notNull(),
});

export const signInAttempts = pgTable("sign_in_attempts", {
  subject: text("subject").primaryKey(),
  attempts: integer("attempts").notNull(),
  resetsAt: timestamp("resets_at", withTimezone).notNull(),
});

/** The browsers from which a person has signed in with a password, by the hash of a cookie. */
export const knownBrowsers = pgTable("known_browsers", {
  hash: text("hash").primaryKey(),
  ...owner,
  expiresAt: timestamp("expires_at", withTimezone).notNull(),
});
