import type { ReadinessVerdict } from "@/domain/conversations/readiness";
import { COLORS } from "../charts/colors";

export const VERDICT_LOOKS: Record<ReadinessVerdict, { name: string; color: string; meaning: string }> = {
  would_fail: {
    name: "Would get a 400",
    color: COLORS.allowed,
    meaning:
      "It works today although its history was edited, because the model allowed the mismatch or did not check. The same edit gets a 400 once the service runs on a model that enforces.",
  },
  cannot_tell: {
    name: "Cannot tell",
    color: COLORS.other,
    meaning:
      "It replays thinking that nobody checked: there is no outline of the call that made it, and no report from a model known to check. Or its model does not think, so nothing would show an edit.",
  },
  rejected_today: {
    name: "Gets 400s today",
    color: COLORS.rejected,
    meaning: "The API has already answered one of its calls with a 400 about its thinking. The cause says why.",
  },
  drops: {
    name: "Loses thinking",
    color: COLORS.dropped,
    meaning: "Its history was edited under drop_block, so an upgrade brings no 400, and the stale thinking is dropped.",
  },
  ready: {
    name: "Ready",
    color: COLORS.coverage,
    meaning: "Every block that it replayed was checked, and its history is intact.",
  },
};
