import * as alerts from "../alerts/alerts";
import * as channels from "../alerts/channels";
import * as incidents from "../alerts/incidents";
import * as alertRules from "../alerts/rules";
import * as silences from "../alerts/silences";
import type { Area } from "../core/operation";

export const ALERTS = {
  name: "Alerts",
  description: "Incidents, rules, channels and silences.",
  modules: [incidents, alerts, alertRules, channels, silences],
} as const satisfies Area;
