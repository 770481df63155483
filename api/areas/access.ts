import * as audit from "../audit";
import * as config from "../config";
import * as groupLimits from "../group-limits";
import * as keys from "../keys";
import type { Area } from "../operation";
import * as people from "../people";

export const ACCESS = {
  name: "Access",
  description: "Keys, people, invitations, the audit log, and rules and channels as one document.",
  modules: [keys, people, groupLimits, audit, config],
} as const satisfies Area;
