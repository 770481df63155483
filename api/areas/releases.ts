import * as cost from "../calls/cost";
import type { Area } from "../core/operation";
import * as releases from "../releases/releases";

export const RELEASES = {
  name: "Releases",
  description: "Whether a release is worse than the last, and what its faults cost.",
  modules: [releases, cost],
} as const satisfies Area;
