/** What `check` and `import` both say about their input. */

import { describePlace } from "@/logs/record";
import { type Summary, skipsByReason } from "@/logs/report";

const CLEAR_LINE = "\r\x1b[K";

export const figure = (amount: number): string => amount.toLocaleString("en");

export function count(amount: number, noun: string): string {
  return `${figure(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function describeReading({ read, files }: Summary): string {
  return `Read ${count(read, "record")} in ${count(files.length, "file")}`;
}

/** One line for each reason, however many files and records had it. */
export function skipLines(summary: Summary): string[] {
  return skipsByReason(summary).map(
    (skip) => `${skip.reason}: ${count(skip.count, "record")}, first at ${describePlace(skip.first)}`,
  );
}

/** One line for each reason in a file, since a file of another format has the same one on every line. */
export function refusalLines({ refusals }: Summary): string[] {
  const groups = new Map<string, { line: string; more: number }>();
  for (const refusal of refusals) {
    const key = `${refusal.file}\n${refusal.reason}`;
    const group = groups.get(key);
    if (group) group.more++;
    else groups.set(key, { line: `${describePlace(refusal)}: ${refusal.reason}`, more: 0 });
  }
  return [...groups.values()].map(({ line, more }) => (more > 0 ? `${line} (and more records of that file)` : line));
}

export function scrubbedNote({ scrubbed_signatures: { count: calls, first } }: Summary): string | undefined {
  if (!first) return undefined;
  return `Different answers have the same signature, so ${count(calls, "call")} could not be diagnosed (first at ${describePlace(first)}). Record the log without replacing signatures, and have a mock give each block its own.`;
}

export function strippingNote({ stripping_notes: { count: notes, first } }: Summary): string | undefined {
  if (!first) return undefined;
  return `Claude Code noted ${count(notes, "time")} that it removed its own thinking, first at ${describePlace(first)}`;
}

/** Gives the function that ends it. Its timer also keeps the process alive, which the SDK's sockets do not. */
export function showProgress(describe: () => string): () => void {
  const { stderr } = process;
  const show = (): void => void stderr.write(stderr.isTTY ? CLEAR_LINE + describe() : `${describe()}\n`);
  const timer = setInterval(show, stderr.isTTY ? 200 : 5_000);
  return () => {
    clearInterval(timer);
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  };
}
