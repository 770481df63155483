import type { LeftOut, Place } from "./record";
import { ScrubbedSignatures } from "./scrubbed-signatures";

/** Past these, records are counted without being listed, so that the report of a huge file stays small. */
const LISTED_REFUSALS = 1_000;
const LISTED_SKIPS = 5;

const TOO_OLD = /older than the retention/;

export interface FileReport {
  file: string;
  read: number;
  skipped: number;
  refused: number;
}

export interface Skip {
  file: string;
  reason: string;
  count: number;
  first: Omit<Place, "file">[];
}

/** What `import --json` prints. */
export interface Summary {
  read: number;
  accepted: number;
  duplicates: number;
  skipped: number;
  refused: number;
  /** Those of the refused that are older than the server keeps calls. */
  too_old: number;
  time_estimated: number;
  files: FileReport[];
  /** Files in a folder whose extension is none that `import` reads. */
  files_passed_over: number;
  skips: Skip[];
  /** The lines in which Claude Code says that it removed its thinking. */
  stripping_notes: { count: number; first?: Place };
  /** The calls that are not diagnosed, because different answers have the same signature. */
  scrubbed_signatures: { count: number; first?: Place };
  refusals: (Place & { reason: string })[];
  /** Files that could not be read, and what stopped the import early. */
  errors: string[];
}

/** The commonest first. */
export function skipsByReason({ skips }: Summary): { reason: string; count: number; first: Place }[] {
  const sums = new Map<string, { reason: string; count: number; first: Place }>();
  for (const { file, reason, count, first } of skips) {
    const sum = sums.get(reason) ?? { reason, count: 0, first: { file, line: 1, ...first[0] } };
    sums.set(reason, { ...sum, count: sum.count + count });
  }
  return [...sums.values()].sort((a, b) => b.count - a.count);
}

interface FileRecord {
  rank: number;
  counts: FileReport;
  skips: Map<string, Skip>;
}

export class Report {
  readonly summary: Summary = {
    read: 0,
    accepted: 0,
    duplicates: 0,
    skipped: 0,
    refused: 0,
    too_old: 0,
    time_estimated: 0,
    files: [],
    files_passed_over: 0,
    skips: [],
    stripping_notes: { count: 0 },
    scrubbed_signatures: { count: 0 },
    refusals: [],
    errors: [],
  };
  readonly signatures = new ScrubbedSignatures();
  private readonly files = new Map<string, FileRecord>();

  read({ file }: Place): void {
    this.summary.read++;
    this.of(file).counts.read++;
  }

  noteStripping(place: Place): void {
    this.summary.stripping_notes.count++;
    this.summary.stripping_notes.first ??= place;
  }

  /** In any order, since a call can come before the one that shows its signatures to be scrubbed. */
  noteScrubbed(place: Place): void {
    const scrubbed = this.summary.scrubbed_signatures;
    scrubbed.count++;
    if (!scrubbed.first || this.compare(place, scrubbed.first) < 0) scrubbed.first = place;
  }

  delivered(stored: number, duplicates: number): void {
    this.summary.accepted += stored - duplicates;
    this.summary.duplicates += duplicates;
  }

  leaveOut(place: Place, { kind, reason }: LeftOut): void {
    const { summary } = this;
    const { file, ...line } = place;
    const { counts, skips } = this.of(file);
    summary[kind]++;
    counts[kind]++;
    if (kind === "refused") {
      // Old history comes by the thousand, and must not crowd the other refusals out of the list.
      const crowds = TOO_OLD.test(reason) && ++summary.too_old > LISTED_SKIPS;
      if (!crowds && summary.refusals.length < LISTED_REFUSALS) summary.refusals.push({ ...place, reason });
      return;
    }
    const skip = skips.get(reason) ?? { file, reason, count: 0, first: [] };
    if (skip.count++ === 0) summary.skips.push(skip);
    if (skip.first.length < LISTED_SKIPS) skip.first.push(line);
    skips.set(reason, skip);
  }

  private compare(a: Place, b: Place): number {
    return this.of(a.file).rank - this.of(b.file).rank || a.line - b.line || (a.entry ?? 0) - (b.entry ?? 0);
  }

  private of(file: string): FileRecord {
    const known = this.files.get(file);
    if (known) return known;
    const added = { rank: this.files.size, counts: { file, read: 0, skipped: 0, refused: 0 }, skips: new Map() };
    this.files.set(file, added);
    this.summary.files.push(added.counts);
    return added;
  }
}
