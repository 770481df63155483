export { createMonitor } from "./monitor";
export type * from "./types";
