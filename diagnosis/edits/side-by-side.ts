import type { OutlinePart, PartPair } from "@/domain/causes/outline-diff";
import type { Outline } from "@/sdk/outline/format";
import { isThinking, type Message, type MessageReader, pathOf } from "../history/message";
import { type NotedBlock, Notes, notedBlocks } from "../history/notes";
import { isInPrompt, readSetup, type Setup } from "../history/setup";
import { hunksBetween } from "./hunks";

interface Keyed {
  key: string;
  part: OutlinePart;
}

function align(section: PartPair["section"], before: Keyed[], after: Keyed[]): PartPair[] {
  const rows: PartPair[] = [];
  const at = { before: 0, after: 0 };
  const take = (change: PartPair["change"]): void => {
    const old = change === "added" ? undefined : before[at.before++]?.part;
    rows.push({ section, change, before: old, after: change === "removed" ? undefined : after[at.after++]?.part });
  };
  const keys = (parts: Keyed[]): string[] => parts.map(({ key }) => key);
  for (const { from, to } of hunksBetween(keys(before), keys(after))) {
    while (at.before < from.before) take("same");
    while (at.before < to.before || at.after < to.after) {
      const old = at.before < to.before ? before[at.before] : undefined;
      const fresh = at.after < to.after ? after[at.after] : undefined;
      if (!old || !fresh) take(old ? "removed" : "added");
      else if (old.key === fresh.key) take("same");
      else if (old.part.role === fresh.part.role && old.part.kind === fresh.part.kind) take("changed");
      else take(to.before - at.before >= to.after - at.after ? "removed" : "added");
    }
  }
  while (at.before < before.length) take("same");
  return rows;
}

function systemParts({ system }: Setup): Keyed[] {
  return system.map(({ digest, index, kind, size }) => ({
    key: digest,
    part: { path: `system.${index}`, kind, size },
  }));
}

function toolRows(before: Setup, after: Setup, referred: ReadonlySet<string>): PartPair[] {
  return [...new Set([...after.tools.keys(), ...before.tools.keys()])].flatMap((key) => {
    const tools = [before.tools.get(key), after.tools.get(key)];
    if (!tools.some((tool) => isInPrompt(key, tool, referred))) return [];
    const [old, fresh] = tools.map(
      (tool): OutlinePart | undefined =>
        tool && { path: `tools.${tool.name ?? tool.index}`, kind: "tool", name: tool.name },
    );
    const kept = tools[0]?.digest === tools[1]?.digest ? "same" : "changed";
    return { section: "tools", change: old && fresh ? kept : old ? "removed" : "added", before: old, after: fresh };
  });
}

/** `notedAt` gives the notes' name for a message's place. `rewritten` tells thinking whose text is another than before. */
function messageParts(
  messages: Message[],
  notes: Notes,
  notedAt: (message: number) => string,
  rewritten?: (block: NotedBlock) => boolean,
): Keyed[] {
  return messages.flatMap((message, at) =>
    notedBlocks(message, notedAt(at), notes).map((block) => ({
      key: isThinking(block)
        ? `${block.digest} ${rewritten?.(block) ?? false}`
        : `${message.role} ${block.digest} ${block.url}`,
      part: { path: pathOf(at, block.index), role: message.role, kind: block.kind, size: block.size },
    })),
  );
}

/** Only a response and a request that got none have notes on the text of their thinking. */
function rewrittenTest(good: Outline, bad: Outline, read: MessageReader): (block: NotedBlock) => boolean {
  const comparable = good.response !== undefined && bad.response === undefined;
  const made = comparable ? notedBlocks(read(good.response as string), "response", new Notes(good)) : [];
  return ({ digest, text }) =>
    made.some((block) => block.digest === digest && block.text && text && block.text !== text);
}

/** The last good call, with its response, beside the request of the first bad one. */
export function sideBySide(good: Outline, bad: Outline, read: MessageReader): PartPair[] {
  const [before, after] = [readSetup(good), readSetup(bad)];
  const history = [...good.messages, ...(good.response === undefined ? [] : [good.response])].map(read);
  const referred = new Set(history.flatMap(({ blocks }) => blocks.flatMap((block) => block.refers)));
  const inRequest = (message: number): string => `messages.${message}.content`;
  const messages = align(
    "messages",
    messageParts(history, new Notes(good), (at) => (at < good.messages.length ? inRequest(at) : "response")),
    messageParts(bad.messages.map(read), new Notes(bad), inRequest, rewrittenTest(good, bad, read)),
  );
  for (const row of messages.slice(messages.findLastIndex((row) => row.before) + 1)) row.change = "appended";
  return [
    ...align("system", systemParts(before), systemParts(after)),
    ...toolRows(before, after, referred),
    ...messages,
  ];
}
