export type { Exchange } from "./exchange";
export type { Platform } from "./platforms";
export { Random } from "./random";
export type { Reply } from "./settings";
export { Simulator, type SimulatorOptions } from "./simulator";
export {
  type Block,
  blocksOf,
  isThinking,
  type Message,
  type MessageRequest,
  REPORTING_BETA,
  type Turn,
  UPDATES_BETA,
} from "./wire";
