/** Each gives an instrumented client that exports to `sink`, and a way to flush it. */

export async function sentry(Anthropic, options, sink) {
  const Sentry = await import("@sentry/node");
  Sentry.init({ dsn: `${sink.replace("//", "//key@")}/1`, tracesSampleRate: 1, defaultIntegrations: false });
  return { client: Sentry.instrumentAnthropicAiClient(new Anthropic(options)), flush: () => Sentry.flush() };
}

export async function openinference(Anthropic, options, sink) {
  const { AnthropicInstrumentation } = await import("@arizeai/openinference-instrumentation-anthropic");
  const { OTLPTraceExporter } = await import("@opentelemetry/exporter-trace-otlp-proto");
  const { BatchSpanProcessor, NodeTracerProvider } = await import("@opentelemetry/sdk-trace-node");
  const exporter = new OTLPTraceExporter({ url: `${sink}/v1/traces` });
  const tracerProvider = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
  tracerProvider.register();
  new AnthropicInstrumentation({ tracerProvider }).manuallyInstrument(Anthropic);
  return { client: new Anthropic(options), flush: () => tracerProvider.forceFlush() };
}
