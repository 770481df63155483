import * as audit from "../access/audit";
import * as groupLimits from "../access/group-limits";
import * as keys from "../access/keys";
import * as people from "../access/people";
import * as config from "../config/config";
import type { Area } from "../core/operation";

export const ACCESS = {
  name: "Access",
  description: "Keys, people, invitations, the audit log, and rules and channels as one document.",
  modules: [keys, people, groupLimits, audit, config],
} as const satisfies Area;
