import { checksSetupOf } from "@/domain/calls/models";
import { type Call, isBefore, isContinuation } from "../calls/call";
import { linesOf } from "../calls/lines";
import { failureDoubt, toolsetDoubt } from "../edits/doubts";
import {
  isBehindUnknownCut,
  keptTurnEdit,
  type MessageFacts,
  messageEdit,
  summariserEdit,
  urlEdit,
} from "../edits/message-edit";
import { followsSameThinking, type ThinkingTest } from "../edits/thinking-edit";
import type { Edit } from "../finding";
import { respellings } from "../history/notes";
import { setupEdit } from "../history/setup";
import { createLikenessTest, type Placed, thinkingIn } from "../history/tree";
import { acquittal } from "./acquittal";
import type { History } from "./histories";
import { MARK } from "./marks";
import { ownMessages, type Trial } from "./trial";

/** A thinking block where it was made. */
export interface Origin {
  call: Call;
  history: History;
  placed: Placed;
}

/** Only a mock or a cache gives one signature this often, and then it identifies nothing. */
const MOST_ORIGINS = 16;

/** Compares the thinking blocks of one request with the calls that made them. `Trial.load` each block first. */
export class Origins {
  private readonly isLike = createLikenessTest();
  private readonly respelled = new Map<string, string>();
  private readonly readNotes = new Set<Call>();
  private readonly loadedBefore = new WeakSet<Placed>();

  constructor(
    private readonly trial: Trial,
    private readonly history: History,
  ) {}

  /** Undefined where the evidence to judge the block is missing. */
  async of(sent: Placed): Promise<Origin | undefined> {
    const origin = (await this.all(sent.id)).at(-1);
    return origin && !isBehindUnknownCut(origin.placed, sent) ? origin : undefined;
  }

  /** True only when the outlines prove it. */
  async isStale(sent: Placed): Promise<boolean> {
    const origins = await this.all(sent.id);
    for (const origin of origins) if (!(await this.differs(origin, sent))) return false;
    return origins.length > 0;
  }

  /** For a block that `isStale`. `reported` says that the API found a mismatch in this request too. */
  async editBefore(sent: Placed, reported: boolean): Promise<{ edit: Edit; origin: Origin }> {
    const origin = (await this.all(sent.id)).at(-1) as Origin;
    const edit =
      this.setupEdit(origin, reported) ??
      keptTurnEdit(origin.placed, sent, origin.history.setup) ??
      (await this.messageEdit(origin, sent, this.respelled));
    return { edit, origin };
  }

  /** For a block that only the API found stale. */
  async hiddenEdit(sent: Placed): Promise<{ edit: Edit; origin?: Origin }> {
    const origin = await this.of(sent);
    if (!origin) return { edit: { cause: "unknown" } };
    return {
      edit: (await this.doubtfulEdit(sent)) ?? (await acquittal(this.trial, this.history, origin, sent)),
      origin,
    };
  }

  /** A difference that proves nothing by itself, but explains a mismatch that the API reports. */
  async doubtfulEdit(sent: Placed): Promise<Edit | undefined> {
    const origin = await this.of(sent);
    if (!origin || !this.history.whole) return undefined;
    const { placed: made, history: then } = origin;
    return (
      setupEdit(then.setup, this.history.setup, made.referred) ??
      (made.content === sent.content ? undefined : await this.messageEdit(origin, sent)) ??
      summariserEdit(made, sent, then.setup) ??
      (made === sent ? undefined : urlEdit(made, sent))
    );
  }

  private async all(id: string): Promise<Origin[]> {
    const { histories, verdict } = this.trial;
    const makers = this.trial.makersOfBlock(id);
    const origins: Origin[] = [];
    for (const call of makers.length > MOST_ORIGINS ? [] : new Set(makers)) {
      const history = await histories.of(call);
      if (!history.whole || history.request.end.cut?.known === false) verdict.lacksEvidence = true;
      if (!history.whole) return [];
      for (const placed of (await histories.answered(call)).thinking) {
        if (placed.id === id) origins.push({ call, history, placed });
      }
    }
    return origins;
  }

  /** Each model may have a prompt and tools of its own, unless one is known to check the other's blocks. */
  private setupEdit({ history: then, placed }: Origin, reported: boolean): Edit | undefined {
    const { setup } = this.history;
    if (then.setup === setup || (!reported && !checksSetupOf(setup.model, then.setup.model))) return undefined;
    return setupEdit(then.setup, setup, placed.referred, toolsetDoubt(placed, setup));
  }

  private async messageEdit(origin: Origin, sent: Placed, respelled?: MessageFacts["respelled"]): Promise<Edit> {
    const { end } = this.history.request;
    const sentIds = new Set(thinkingIn(end).map(({ id }) => id));
    const younger = await this.youngerThan(origin, sent);
    const facts: MessageFacts = {
      respelled,
      mayBeLeftOut: await this.leaveOutTest(origin, sentIds),
      isSent: (id) => sentIds.has(id),
      isYounger: (id) => id === younger,
    };
    return messageEdit(origin.placed, sent, facts, this.history.request);
  }

  /** The first block that is new before `sent`, if it was made after it. */
  private async youngerThan({ call, placed }: Origin, sent: Placed): Promise<string | undefined> {
    const before = new Set(thinkingIn(placed).map(({ id }) => id));
    const first = thinkingIn(sent).find(({ id }) => !before.has(id));
    if (!first) return undefined;
    await this.trial.load([first.id]);
    const later = (await this.all(first.id)).filter((origin) => !isBefore(origin.call, call));
    return later.some((origin) => thinkingIn(origin.placed).some(({ id }) => id === sent.id)) ? first.id : undefined;
  }

  private async differs(origin: Origin, sent: Placed): Promise<boolean> {
    const { placed: made, history: then } = origin;
    if (this.setupEdit(origin, false)) return true;
    if (made === sent || isBehindUnknownCut(made, sent)) return false;
    if (made.content !== sent.content) {
      await this.readRespellings(this.trial.call, this.history);
      await this.readRespellings(origin.call, then);
      const alike = failureDoubt(this.respelled, then.setup, this.history.setup);
      if (!this.isLike(made.content, sent.content, alike)) return true;
    }
    if (keptTurnEdit(made, sent, then.setup)) return true;
    return (
      !followsSameThinking(made, sent, () => false) && !followsSameThinking(made, sent, await this.leaveOutTest(origin))
    );
  }

  private async readRespellings(call: Call, history: History): Promise<void> {
    if (this.readNotes.has(call) || call.setup.noteLines === 0) return;
    this.readNotes.add(call);
    const notes = await linesOf(this.trial.known, call, "notes");
    for (const [digest, like] of respellings(notes, () => ownMessages(history))) this.respelled.set(digest, like);
  }

  /** On a call without the beta, another model's thinking may have been dropped without a report. */
  private async leaveOutTest({ call, placed }: Origin, sent?: ReadonlySet<string>): Promise<ThinkingTest> {
    const { trial } = this;
    const ids: string[] = [];
    for (let before = placed.previous; before && !this.loadedBefore.has(before); before = before.previous) {
      if (sent?.has(before.id)) continue;
      if (!sent) this.loadedBefore.add(before);
      ids.push(before.id);
    }
    await trial.load(ids);
    const isSilent = call.report.outcome === "not_reported" || isContinuation(call);
    const isOtherModels = (id: string): boolean =>
      trial.makersOfBlock(id).some(({ source }) => source.model !== call.source.model);
    return (id) => trial.has(id, MARK.expendable) || (isSilent && isOtherModels(id));
  }
}
