import { ROLES, type Role } from "@/domain/access/roles";
import { isLoopback, publicOriginFromEnv } from "../origins";

export interface SsoSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  redirectUri: string;
  scopes: string[];
  domains: string[];
  groupsClaim: string;
  /** The groups that give each role. Undefined when none is named, and roles are set in Bindwatch. */
  groups?: Record<Role, string[]>;
}

function setting(name: string): string {
  return process.env[`BINDWATCH_OIDC_${name}`]?.trim() ?? "";
}

function required(name: string): string {
  if (setting(name)) return setting(name);
  throw new Error(`Single sign-on also needs BINDWATCH_OIDC_${name}.`);
}

function split(list: string, separator: RegExp): string[] {
  return list.split(separator).filter(Boolean);
}

function checkedIssuer(issuer: string): string {
  const url = URL.canParse(issuer) ? new URL(issuer) : undefined;
  if (url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url))) {
    return issuer.replace(/(\/\.well-known\/openid-configuration)?\/*$/, "");
  }
  throw new Error("BINDWATCH_OIDC_ISSUER must be an https address, like https://example.okta.com");
}

/** Undefined without single sign-on. Throws on settings that cannot work, so call it once at start. */
export function ssoFromEnv(): SsoSettings | undefined {
  if (!setting("ISSUER") && !setting("CLIENT_ID")) return undefined;
  const origin = publicOriginFromEnv();
  if (!origin)
    throw new Error("Single sign-on also needs BINDWATCH_PUBLIC_URL, to which the provider sends people back.");
  // A group's name can hold spaces.
  const groups = ROLES.map((role) => [role, split(setting(`${role.toUpperCase()}_GROUPS`), /\s*,\s*/)] as const);
  return {
    issuer: checkedIssuer(required("ISSUER")),
    clientId: required("CLIENT_ID"),
    clientSecret: required("CLIENT_SECRET"),
    redirectUri: `${origin}/sign-in/sso`,
    scopes: [...new Set(["openid", "email", "profile", ...split(setting("SCOPES"), /[\s,]+/)])],
    domains: split(required("DOMAINS").toLowerCase(), /[\s,@]+/),
    groupsClaim: setting("GROUPS_CLAIM") || "groups",
    groups: groups.some(([, names]) => names.length > 0)
      ? (Object.fromEntries(groups) as Record<Role, string[]>)
      : undefined,
  };
}

/** Whether a password signs anyone in. Throws on a value that cannot work, so call it once at start. */
export function passwordsAreOn(): boolean {
  const value = process.env.BINDWATCH_PASSWORDS?.trim().toLowerCase() || "on";
  if (value !== "on" && value !== "off") throw new Error(`BINDWATCH_PASSWORDS is "${value}", but must be on or off.`);
  if (value === "off" && !ssoFromEnv()) {
    throw new Error("BINDWATCH_PASSWORDS is off, so nobody could sign in. Set BINDWATCH_OIDC_ISSUER as well.");
  }
  // The demo's link is a password.
  return value === "on" || process.env.BINDWATCH_DEMO === "1";
}
