import type { Outcome } from "@/domain/causes/causes";
import { type Anchor, madeAnchors, wasTurnedDown } from "./anchors";
import { Breaks } from "./breaks";
import { Histories, type History } from "./call-histories";
import type { Finding } from "./finding";
import type { Placed } from "./history-tree";
import { EvidenceMissing, type Marks, markKey, noMarks } from "./marks";
import type { MessageReader } from "./message";
import { Origins } from "./origins";
import { type OutlinedCall, reportedIds, sentThinking } from "./outlined-call";
import { isContinuation, RecentCalls } from "./recent-calls";
import { Refusals } from "./refusals";
import { type RemovalHint, removalHint } from "./removal-hints";
import { ReplayedTurns } from "./replayed-turns";
import { Stripping } from "./stripping";
import { TurnMakers } from "./turn-makers";

export interface Diagnosis {
  findings: Finding[];
  removalHints: RemovalHint[];
  /** Distinct thinking blocks that were sent back. */
  replayedBlocks: number;
  /** Those of them that were compared with the call that made them. */
  checkedBlocks: number;
  /** Those of them that could not be compared with the call that made them. */
  unknownOriginBlocks: number;
}

/** Where an earlier judge stopped. */
export interface Resumption {
  /** Oldest first. They must be among the evidence. */
  recent: OutlinedCall[];
  marks: Marks;
}

/**
 * Judges calls one after another. `evidence` holds them and every call that may have made what they replay. A judge
 * that resumes has only the recent ones, and throws `EvidenceMissing` where an older one could change its verdict.
 */
export class Judge {
  readonly marks: Marks;
  readonly recent: RecentCalls;
  private readonly histories: Histories;
  private readonly makers: TurnMakers;
  private readonly breaks: Breaks;
  private readonly stripping: Stripping;
  private readonly refusals: Refusals;
  private readonly anyRefused: boolean;
  private readonly countedBefore: { replayed: number; checked: number };
  private readonly findings: Finding[] = [];
  private readonly removalHints: RemovalHint[] = [];

  constructor(
    evidence: readonly OutlinedCall[],
    readonly read: MessageReader,
    recentCalls = 0,
    private readonly resumed?: Resumption,
  ) {
    const marks = resumed?.marks ?? noMarks();
    const histories = new Histories(evidence, read);
    const makers = new TurnMakers(evidence, read, resumed && marks.absent);
    const origins = new Origins(evidence, histories, makers, marks, read);
    const breaks = new Breaks(origins, marks);
    const replayed = new ReplayedTurns(histories, makers, read);
    this.marks = marks;
    this.histories = histories;
    this.makers = makers;
    this.breaks = breaks;
    this.stripping = new Stripping(makers, marks, read);
    this.refusals = new Refusals({ origins, breaks, marks, makers, replayed, read });
    this.recent = new RecentCalls([...(resumed?.recent ?? [])], recentCalls, histories);
    this.anyRefused = !resumed && evidence.some(({ report }) => report.refusal);
    this.countedBefore = { replayed: marks.replayed.size, checked: marks.checked.size };
    if (resumed) this.takeUp(evidence);
  }

  judge(call: OutlinedCall): void {
    this.histories.shrink();
    const finding = this.find(call);
    if (finding) this.findings.push(finding);
    const hint = removalHint(call, this.histories, this.makers);
    if (hint) this.removalHints.push(hint);
    this.recent.add(call);
  }

  /** Of the calls that this judge was given. */
  diagnosis(): Diagnosis {
    const { findings, removalHints, marks, countedBefore } = this;
    const replayedBlocks = marks.replayed.size - countedBefore.replayed;
    const checkedBlocks = marks.checked.size - countedBefore.checked;
    return {
      findings,
      removalHints,
      replayedBlocks,
      checkedBlocks,
      unknownOriginBlocks: replayedBlocks - checkedBlocks,
    };
  }

  /** The ranks of the thinking that a call sent, and that is stale by now. */
  staleIn({ outline }: OutlinedCall): number[] {
    return sentThinking(outline, this.read).flatMap((id, rank) => (this.marks.stale.has(id) ? rank : []));
  }

  /** Takes over an earlier judge's `staleIn`, for the blocks whose makers are not among the evidence. */
  inheritStale({ outline }: OutlinedCall, ranks: number[]): void {
    const ids = sentThinking(outline, this.read);
    for (const id of ranks.map((rank) => ids[rank] as string)) {
      if (this.makers.ofSignature(id).length > 0) continue;
      this.marks.stale.add(id);
      this.marks.expendable.add(id);
    }
  }

  /** Whether judging this anchor takes a call that the recent ones cannot stand for. */
  hasDistantMaker(anchor: Anchor): boolean {
    const isDistant = (maker: OutlinedCall): boolean => !this.recent.calls.includes(maker) || isContinuation(maker);
    return this.marks.absent.has(markKey(anchor)) || this.makers.among(anchor).some(isDistant);
  }

  private takeUp(evidence: readonly OutlinedCall[]): void {
    // What a thread's continuation made stands on all the thread's earlier calls.
    for (const call of evidence.filter(isContinuation)) {
      for (const anchor of madeAnchors(call, this.read)) this.marks.absent.add(markKey(anchor));
    }
    for (const call of this.recent.calls) {
      if (wasTurnedDown(call.report)) this.stripping.noteRejected(call, this.histories.of(call));
    }
    const [last] = this.recent.witnesses();
    if (!last) return;
    const history = this.histories.of(last);
    this.breaks.noteJudged(history);
    this.stripping.noteJudged(last, history);
  }

  private find(call: OutlinedCall): Finding | undefined {
    const { outcome, refusal, unplaced } = call.report;
    if (!outcome || (refusal && this.recent.isRetry(call))) return undefined;
    if (this.resumed) {
      const concernsThread = isContinuation(call) && (unplaced > 0 || call.outline.messages.some(this.isAnswer));
      if (refusal || concernsThread) throw new EvidenceMissing();
    }
    const history = this.histories.of(call);
    if (wasTurnedDown(call.report)) this.stripping.noteRejected(call, history);
    else if (this.anyRefused) this.refusals.noteAnswered(history);
    if (refusal) return this.refusals.find(call, history, refusal);
    return this.findLoss(call, history, outcome);
  }

  private readonly isAnswer = (line: string): boolean => {
    const { role, thinking } = this.read(line);
    return role === "assistant" || thinking.length > 0;
  };

  private findLoss(call: OutlinedCall, history: History, outcome: Outcome): Finding | undefined {
    const reported = reportedIds(call, this.read);
    const sentBefore = this.recent.sentBefore(history);
    const keepsVerdict = (sent: Placed): boolean => this.hasDistantMaker(`k${sent.id}`) && sentBefore(sent);
    const broken = this.breaks.find(call, history, outcome, reported, keepsVerdict);
    for (const id of reported.dropped) {
      this.marks.expendable.add(id);
      this.marks.settled.add(id);
    }
    const stripped = this.stripping.find(call, history);
    if (broken) return Object.assign(broken, { strippedBlocks: stripped?.blocks ?? 0 });
    if (!stripped) return undefined;
    const { path, origin, blocks } = stripped;
    return { call, cause: "thinking_stripped", path, origin, outcome, staleBlocks: 0, strippedBlocks: blocks };
  }
}
