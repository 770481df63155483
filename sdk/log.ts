/** The monitor's only output. A warning appears once for each topic, however often its cause recurs. */
export class Log {
  private readonly warned = new Set<string>();

  constructor(private readonly sink: (line: string) => void = (line) => console.warn(line)) {}

  print(text: string): void {
    try {
      this.sink(`bindwatch: ${text}`);
    } catch {
      // A failing logger must not fail a call, and there is nowhere else to say so.
    }
  }

  warnOnce(topic: string, text: string): void {
    if (this.warned.has(topic)) return;
    this.warned.add(topic);
    this.print(text);
  }
}

/** An error's code or class. Its message could quote a prompt. */
export function errorName(error: unknown): string {
  const { code, name } = Object(error) as { code?: unknown; name?: unknown };
  return String(typeof code === "string" ? code : (name ?? "unknown error"));
}
