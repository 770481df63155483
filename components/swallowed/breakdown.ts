import type { SwallowedText } from "@/domain/calls/swallowed";
import type { Loadable } from "../api/use-api";

export interface BreakdownProps {
  breakdown: Loadable<SwallowedText>;
}
