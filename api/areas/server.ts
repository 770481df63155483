import type { Area } from "../core/operation";
import * as health from "../health/health";

export const SERVER = {
  name: "Server",
  description: "Bindwatch's own state.",
  modules: [health],
} as const satisfies Area;
