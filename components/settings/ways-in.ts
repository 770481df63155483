/** How people sign in on this server. */
export interface WaysIn {
  passwords: boolean;
  sso?: { domains: string[]; byGroups: boolean };
}

export function describeWaysIn({ sso }: WaysIn): string {
  if (!sso) return "Who can sign in. The only way in is an invitation.";
  const role = sso.byGroups
    ? "Their groups set their role at each such sign-in, replacing one that is set here."
    : "They start as a viewer, or with the role of their invitation.";
  return `People of ${sso.domains.join(", ")} are added at their first single sign-on. ${role} Whoever the provider no longer lets in is suspended.`;
}
