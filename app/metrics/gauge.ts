import { Gauge, type Registry } from "prom-client";

export function gauge(registry: Registry, name: string, help: string, labelNames: readonly string[] = []): Gauge {
  return new Gauge({ name: `bindwatch_${name}`, help, labelNames, registers: [registry] });
}
