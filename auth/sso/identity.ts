import { EVERYONE } from "@/domain/access/limit";
import { ROLES, type Role } from "@/domain/access/roles";
import { emailSchema } from "@/domain/access/schemas";
import type { SsoFailure } from "@/domain/access/sso-failures";
import { storableText } from "@/domain/text";
import type { SsoSettings } from "./settings";

export type Claims = Record<string, unknown> & { sub: string };

export interface Identity {
  email: string;
  name: string;
  /** Undefined when groups do not decide it. */
  role?: Role;
  groups: string[];
}

const GOOGLE = "https://accounts.google.com";
/** Entra writes its boolean as `true` or as "1". */
const VERIFIED = ["true", "1"];
const LONGEST_NAME = 200;

/** Entra sends no `email_verified`. Its `xms_edov` says that the tenant owns the address's domain. */
export function verificationOf(claims: Claims): unknown {
  return claims.email_verified ?? claims.xms_edov;
}

export function domainOf(email: string): string {
  return email.slice(email.lastIndexOf("@") + 1);
}

function isInDomains(claims: Claims, email: string, { issuer, domains }: SsoSettings): boolean {
  // Anyone can open a private Google account with a work address. Only a Workspace account has `hd`.
  if (issuer === GOOGLE && !domains.includes(String(claims.hd).toLowerCase())) return false;
  return domains.includes(domainOf(email));
}

/** Who the provider's claims say this is, or why they may not sign in. `hasLimits` is whether any group has a limit. */
export function identify(claims: Claims, settings: SsoSettings, hasLimits = false): Identity | SsoFailure {
  const email = emailSchema.safeParse(claims.email).data;
  if (!email) return "no_address";
  if (!VERIFIED.includes(String(verificationOf(claims)))) return "unverified";
  if (!isInDomains(claims, email, settings)) return "foreign_domain";
  const given = typeof claims.name === "string" ? claims.name.trim() : "";
  const name = storableText(given.slice(0, LONGEST_NAME)) || email;

  const { groups, groupsClaim } = settings;
  // Past 200 groups, Entra sends a pointer in place of the list.
  if ((groups || hasLimits) && groupsClaim in Object(claims._claim_names)) return "too_many_groups";
  const named = [claims[groupsClaim]].flat().filter((group) => typeof group === "string");
  const identity = { email, name, groups: named.map(storableText) };
  if (!groups) return identity;
  const held = [EVERYONE, ...named];
  const role = ROLES.findLast((candidate) => groups[candidate].some((group) => held.includes(group)));
  return role ? { ...identity, role } : "no_group";
}
