/** `Promise.all`, but a failure waits for the others, so that none of them is still asking the store afterwards. */
export async function together<Value>(tasks: readonly Promise<Value>[]): Promise<Value[]> {
  try {
    return await Promise.all(tasks);
  } catch (error) {
    await Promise.allSettled(tasks);
    throw error;
  }
}
