/** For each model that checks a block's prefix, the other such models that read its thinking. As Anthropic publishes it. */
const CHECKED_BY = new Map([
  ["haiku-5-5", ["sonnet-5-5", "opus-5-5", "fable-5-2", "sonnet-5-6", "opus-5-6"]],
  ["sonnet-5-5", ["opus-5-5", "fable-5-2", "sonnet-5-6", "opus-5-6"]],
  ["opus-5-5", ["fable-5-1", "fable-5-2", "sonnet-5-6", "opus-5-6"]],
  ["fable-5-1", ["fable-5-2"]],
  ["fable-5-2", ["opus-5-6"]],
  ["sonnet-5-6", ["opus-5-6"]],
]);

/** A Mythos goes with its Fable. */
const rowOf = (model: string): string => model.replace("claude-", "").replace("mythos", "fable");

/** Whether `reader` is known to hold a block of `maker` against the `system` and `tools` that it was made under. */
export function checksSetupOf(reader: string, maker: string): boolean {
  const readers = CHECKED_BY.get(rowOf(maker));
  return reader === maker || (readers !== undefined && [rowOf(maker), ...readers].includes(rowOf(reader)));
}
