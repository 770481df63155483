import { type Call, type CallVerdict, isBefore } from "../calls/call";
import type { Clues } from "../calls/clues";
import type { KnownCalls } from "../calls/known-calls";
import { linesOf } from "../calls/lines";
import { type ReportedIds, reportedIds } from "../calls/report";
import type { Message } from "../history/message";
import { Notes } from "../history/notes";
import { stepsTo } from "../history/tree";
import type { Histories, History } from "./histories";
import type { Lineage } from "./lineage";
import { DROPPED_MARKS, MARK } from "./marks";

/** One call as it is being judged: what earlier calls established, and the verdict so far. Blocks go by their ids. */
export class Trial {
  readonly verdict: CallVerdict = { marks: new Map() };
  readonly known: KnownCalls;
  readonly clues: Clues;
  /** What the API told the parent. It holds even once the first call to be told has expired. */
  private readonly told = new Map<number, number>();

  private heedsSince?: Call;

  constructor(
    readonly call: Call,
    /** The answered call that it continues. */
    readonly parent: Call | undefined,
    readonly lineage: Lineage,
    public histories: Histories,
  ) {
    this.known = lineage.known;
    this.clues = lineage.clues;
  }

  load(ids: readonly string[]): Promise<void> {
    return this.loadClues(ids.map((id) => this.clues.ofSignature(id)));
  }

  async loadClues(clues: readonly number[]): Promise<void> {
    if (!this.heedsSince) await this.lineage.load(clues);
  }

  makersOf(clue: number): Call[] {
    const { heedsSince } = this;
    const makers = this.lineage.makersOf(clue, this.call).filter((one) => !heedsSince || !isBefore(one, heedsSince));
    if (makers.length === 0) this.verdict.lacksEvidence = true;
    return makers;
  }

  makersOfBlock(id: string): Call[] {
    return this.makersOf(this.clues.ofSignature(id));
  }

  /** By a turn's tool call or its text. Several calls can have given the same. */
  makersOfTurn(clues: readonly number[]): Call[] {
    for (const clue of clues) {
      const makers = this.makersOf(clue);
      if (makers.length > 0) return makers;
    }
    return [];
  }

  hearParent({ mismatched, dropped }: ReportedIds): void {
    const tell = (id: string, marks: number): void => {
      const clue = this.clues.ofSignature(id);
      this.told.set(clue, (this.told.get(clue) ?? 0) | marks);
    };
    for (const id of mismatched) tell(id, MARK.stale);
    for (const id of dropped) tell(id, DROPPED_MARKS);
  }

  wasTold(id: string, marks: number): boolean {
    return ((this.told.get(this.clues.ofSignature(id)) ?? 0) & marks) === marks;
  }

  private marksOf(clue: number): number {
    const own = (this.verdict.marks.get(clue) ?? 0) | (this.told.get(clue) ?? 0);
    return own | this.lineage.marksBefore(clue, this.call, this.heedsSince);
  }

  has(id: string, mark: number): boolean {
    return (this.marksOf(this.clues.ofSignature(id)) & mark) !== 0;
  }

  /** True if this call is the first to earn one of the marks. */
  mark(id: string, marks: number): boolean {
    const clue = this.clues.ofSignature(id);
    const earned = marks & ~this.marksOf(clue);
    if (earned) this.verdict.marks.set(clue, (this.verdict.marks.get(clue) ?? 0) | earned);
    return earned !== 0;
  }

  /** The calls of the lineage since the parent. */
  callsSinceParent(): Promise<Call[]> {
    return this.lineage.between(this.parent, this.call);
  }

  /** From now on only those count, so nothing else need be loaded. */
  async heedOnlySinceParent(): Promise<void> {
    await this.callsSinceParent();
    this.heedsSince = this.parent;
  }

  async notesOf(call: Call): Promise<Notes> {
    return new Notes({ notes: call.noted ? await linesOf(this.known, call, "notes") : undefined });
  }
}

/** The messages that a call sent itself, without those that its thread held. */
export const ownMessages = ({ start, request }: History): Message[] =>
  stepsTo(request)
    .filter(({ index }) => index > start.index)
    .map(({ message }) => message);

export const reportedIn = (call: Call, history: History): ReportedIds =>
  reportedIds(call.report, () => ownMessages(history));
