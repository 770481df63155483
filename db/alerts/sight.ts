import type { Limit } from "@/domain/access/limit";
import { viewChannel } from "@/domain/alerts/channel";
import { canAlertInside, isChannelInside, type Sight } from "@/domain/alerts/within";
import type { Executor } from "../client";
import { listChannels } from "./channels";
import { listRules } from "./rules";

export async function readSight(db: Executor, within: Limit): Promise<Sight> {
  return {
    within,
    rules: (await listRules(db)).filter((rule) => canAlertInside(within, rule)),
    channels: (await listChannels(db)).filter(({ settings }) => isChannelInside(within, settings)).map(viewChannel),
  };
}
