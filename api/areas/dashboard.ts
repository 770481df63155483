import * as overview from "../calls/overview";
import * as swallowedText from "../calls/swallowed-text";
import * as traceLink from "../calls/trace-link";
import * as causePages from "../causes/cause-pages";
import * as conversations from "../conversations/conversations";
import * as readiness from "../conversations/readiness";
import type { Area } from "../core/operation";

export const DASHBOARD = {
  name: "Dashboard",
  description: "These serve the pages, and their answers follow the pages.",
  modules: [overview, causePages, conversations, swallowedText, readiness, traceLink],
} as const satisfies Area;
