/** What can be established of a block. These are bits, and stored rows hold them. */
export const MARK = {
  replayed: 1,
  /** Replayed, and compared with the call that made it. */
  checked: 2,
  stale: 4,
  /** Dropped by the API, or perhaps dropped without a report. Leaving it out opens no gap. */
  expendable: 8,
  /** Dropped by the API, or counted as stripped. */
  settled: 16,
  /** Of a fault that was refused: it has its finding, which a retry does not repeat. */
  reported: 32,
} as const;

export const DROPPED_MARKS = MARK.expendable | MARK.settled;

export function countMarks(marks: ReadonlyMap<number, number>, mark: number): number {
  let count = 0;
  for (const bits of marks.values()) if (bits & mark) count++;
  return count;
}
