import { Losses } from "./delivery/losses";
import { Outbox } from "./delivery/outbox";
import { resolveServer } from "./delivery/server";
import { awsPlugin } from "./hook/aws";
import { monitoredFetch } from "./hook/fetch";
import { Hook } from "./hook/hook";
import { LabelScope } from "./hook/labels";
import { middleware } from "./hook/middleware";
import { Recorder } from "./hook/recorder";
import { Log } from "./log";
import { environmentVariable } from "./runtime";
import type { Monitor, MonitorOptions } from "./types";

export function createMonitor(options: MonitorOptions = {}): Monitor {
  const log = new Log(options.log);
  const server = resolveServer(options, log);
  const labels = new LabelScope(options);
  const losses = new Losses(labels.current().labels);
  const recorder = new Recorder(options, labels, server && new Outbox(server, losses, log, options), losses, log);
  const hook = new Hook(recorder, log, {
    addsBeta: options.reportingBeta !== false,
    rescues: options.rescue ?? environmentVariable("BINDWATCH_RESCUE")?.trim() === "1",
  });
  return {
    middleware: middleware(hook),
    // The global is taken now, so that `globalThis.fetch = monitor.fetch` does not call itself.
    fetch: monitoredFetch(hook, options.fetch ?? globalThis.fetch),
    awsPlugin: awsPlugin(hook),
    withLabels: (values, run) => labels.run(values, run),
    flush: () => recorder.flush(),
  };
}
