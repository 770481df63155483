import { grouped } from "../grouped";
import type { ConversationCall } from "./call";

/** A `conversation` label holds within one account and environment. */
export interface Label {
  environment: string;
  account: string;
  label: string;
}

/** What makes calls belong together: a label, or the id of a history. */
export type Tie = Label | number;

export function tiesOf({ conversation: label, account, source, link }: ConversationCall): Tie[] {
  const ties: Tie[] = label === undefined ? [] : [{ environment: source.environment, account, label }];
  if (link) ties.push(link.history);
  return ties;
}

export function nameOfTie(tie: Tie): string {
  return typeof tie === "number" ? String(tie) : JSON.stringify([tie.environment, tie.account, tie.label]);
}

/** Sorts items into those that share a name, directly or through others. Each group keeps the given order. */
export function groupByNames<Item>(items: readonly Item[], namesOf: (item: Item) => string[]): Item[][] {
  const parents = new Map<string, string>();
  function rootOf(name: string): string {
    let root = name;
    while (parents.has(root)) root = parents.get(root) as string;
    if (root !== name) parents.set(name, root);
    return root;
  }
  const named = items.map((item) => ({ item, names: namesOf(item) })).filter(({ names }) => names.length > 0);
  for (const { names } of named) {
    const [first, ...others] = new Set(names.map(rootOf));
    for (const other of others) parents.set(other, first as string);
  }
  const groups = grouped(named, ({ names }) => rootOf(names[0] as string));
  return [...groups.values()].map((group) => group.map(({ item }) => item));
}

/** The calls of each conversation. A call with neither a label nor an outline is in none. */
export function groupCalls<Call extends ConversationCall>(calls: readonly Call[]): Call[][] {
  return groupByNames(calls, (call) => tiesOf(call).map(nameOfTie));
}
