export interface Timed {
  file: string;
  /** Its record's, across all files. */
  number: number;
  /** Undefined where the record has none. */
  time?: number;
}

/**
 * Puts records in the order in which they were sent. One without a time follows the record before it. Clocks may count
 * whole seconds, so equal times keep their file's order, which is backwards in a file that has the newest first.
 */
export function inOrderSent<Item extends Timed>(items: Item[]): Item[] {
  const spans = new Map<string, { first: number; last: number }>();
  let latest = 0;
  const keyed = items
    .toSorted((a, b) => a.number - b.number)
    .map((item) => {
      latest = item.time ?? latest;
      const span = spans.get(item.file) ?? { first: latest, last: latest };
      if (item.time !== undefined) span.last = latest;
      spans.set(item.file, span);
      return { item, time: latest, span };
    });
  const rank = ({ item, span }: (typeof keyed)[number]): number =>
    span.last < span.first ? -item.number : item.number;
  return keyed.sort((a, b) => a.time - b.time || rank(a) - rank(b)).map(({ item }) => item);
}
