/** `Promise.all`, but a failure waits for the others, so that none of them is still asking the store afterwards. */
export async function together<Value>(tasks: readonly Promise<Value>[]): Promise<Value[]> {
  try {
    return await Promise.all(tasks);
  } catch (error) {
    await Promise.allSettled(tasks);
    throw error;
  }
}

/** Enough to share queries. All of a long log's calls at once would each hold a history. */
export const AT_ONCE = 1_000;

export async function eachTogether<Item, Value>(
  items: readonly Item[],
  task: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (let at = 0; at < items.length; at += AT_ONCE)
    values.push(...(await together(items.slice(at, at + AT_ONCE).map(task))));
  return values;
}
