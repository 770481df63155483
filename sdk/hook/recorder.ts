import { runAtExit, watchForExit } from "../delivery/exit";
import type { Losses } from "../delivery/losses";
import type { Outbox } from "../delivery/outbox";
import { hostContext } from "../delivery/wait-until";
import type { CallEvent } from "../event";
import { errorName, type Log } from "../log";
import { outlineInSteps } from "../outline";
import { KnownMessages } from "../outline/known-messages";
import {
  answerOf,
  type Exchange,
  eventWithoutOutline,
  isSuccess,
  makerOfTranslated,
  translate,
} from "../read/exchange";
import type { ResponseBody } from "../read/message-folder";
import { isReportedBehind, relayedFields } from "../read/relayed";
import { environmentVariable } from "../runtime";
import type { FlushResult, MonitorOptions } from "../types";
import { atOnce, inSlices, nextTurn, type Steps, within } from "../wait";
import type { Attempt } from "./attempt";
import type { Call } from "./call";
import { appendCapture } from "./capture-file";
import { FrameworkFinder } from "./framework";
import type { LabelScope, Scope } from "./labels";
import { activeTraceId, traceparentId } from "./trace";

/** How long `flush` waits for plain responses whose headers have come and whose bodies have not. */
const BODY_WAIT_MS = 1_000;
/** Ample for reading the largest request. On Workers, a reading that another request began may never end. */
const READ_WAIT_MS = 5_000;

interface Unrecorded {
  attempt: Attempt;
  /** Reads and queues the attempt, which must have ended. */
  steps: Steps<void>;
  /** Runs the steps, once however often it is called. */
  record: () => Promise<void>;
  /** A flush has waited for it in vain, so the next does not. */
  overdue?: boolean;
}

interface Start extends Scope {
  call: Call;
  time: string;
}

/** What only the hook knows of an attempt. */
interface Notes {
  fields: Pick<CallEvent, "reporting_beta" | "rescue" | "rescue_stripped_blocks" | "not_rescued">;
  /** For a request that was not sent as the application made it. */
  renumber?: (body: ResponseBody) => ResponseBody;
  onEvent?: (event: CallEvent) => void;
}

export interface Begun {
  time: number;
  /** Takes the attempt that is to be reported. */
  record: (attempt: Attempt, notes: Notes) => void;
}

/** Turns each attempt into an event once it has ended and the caller has had its answer. */
export class Recorder {
  readonly isActive: boolean;
  private readonly unrecorded = new Set<Unrecorded>();
  private readonly knownMessages = new KnownMessages();
  private readonly frameworks = new FrameworkFinder();

  constructor(
    private readonly options: MonitorOptions,
    private readonly labels: LabelScope,
    private readonly outbox: Outbox | undefined,
    private readonly losses: Losses,
    private readonly log: Log,
  ) {
    this.isActive = Boolean(outbox || options.debug || options.captureFile);
    if (outbox) outbox.onChange = () => this.prepareExit();
  }

  readonly clock = (): number => {
    const { now } = this.options;
    // Writing the time out is what shows that it is one.
    return (now && this.guard("now", () => Date.parse(new Date(now()).toISOString()))) ?? Date.now();
  };

  /** Stamps a call in the caller's context. A retry is stamped `after` its refusal, so that they keep their order. */
  begin(call: Call, after = Number.NEGATIVE_INFINITY): Begun {
    const time = Math.max(this.clock(), after + 1);
    const { labels, trigger } = this.labels.current();
    const trace_id = labels.trace_id ?? activeTraceId() ?? traceparentId(call.request.headers.get("traceparent"));
    const start = { call, time: new Date(time).toISOString(), labels: { ...labels, trace_id }, trigger };
    let onRecorded: (() => void) | undefined;
    this.guard("waitUntil", () => {
      const host = this.options.waitUntil ? this.options : hostContext();
      host?.waitUntil?.(
        new Promise<void>((resolve) => {
          onRecorded = resolve;
        }).then(() => this.outbox?.flush()),
      );
    });
    const take = (attempt: Attempt, notes: Notes): void => {
      const steps = this.record(start, attempt, notes);
      let recorded: Promise<void> | undefined;
      const record = (): Promise<void> => {
        recorded ??= inSlices(steps).then(() => {
          this.unrecorded.delete(entry);
          this.prepareExit();
          onRecorded?.();
        });
        return recorded;
      };
      const entry = { attempt, steps, record };
      this.unrecorded.add(entry);
      void attempt.ended.then(nextTurn).then(record);
      this.prepareExit();
    };
    return { time, record: take };
  }

  countUnmonitored(): void {
    this.losses.addUnmonitored();
    this.outbox?.schedule();
  }

  async flush(): Promise<FlushResult> {
    // An abort that the caller has just made takes a turn to reach its stream.
    await nextTurn();
    const open = [...this.unrecorded].filter(({ overdue }) => !overdue);
    const arriving = open.filter(({ attempt }) => !attempt.callerPaced);
    await within(BODY_WAIT_MS, Promise.all(arriving.map(({ attempt }) => attempt.ended)));
    const ended = [...this.unrecorded].filter(({ attempt }) => attempt.durationMs !== undefined);
    await within(READ_WAIT_MS, Promise.all(ended.map(({ record }) => record())));
    for (const entry of arriving) entry.overdue = true;
    for (const entry of ended) this.unrecorded.delete(entry);
    return this.outbox?.flush() ?? { sent: 0, dropped: this.losses.total };
  }

  private prepareExit(): void {
    watchForExit(this.options.flushOnSigterm !== false);
    runAtExit(this.finishAtExit, this.unrecorded.size > 0 || Boolean(this.outbox?.hasWork));
  }

  private readonly finishAtExit = (patienceMs: number): void => {
    for (const { attempt, steps } of this.unrecorded) {
      // A stream that is still open will never be read.
      attempt.end();
      atOnce(steps);
    }
    this.outbox?.deliverAtExit(patienceMs);
  };

  private *record(start: Start, attempt: Attempt, notes: Notes): Steps<void> {
    try {
      const event = yield* this.read(start, attempt, notes);
      if (!event) return;
      notes.onEvent?.(event);
      this.send(event);
    } catch (error) {
      this.losses.add("unreadable");
      this.outbox?.schedule();
      this.log.warnOnce("unreadable", `a call could not be read (${errorName(error)}), and is not reported`);
    }
  }

  private *read(
    { call, time, labels, trigger }: Start,
    attempt: Attempt,
    { fields, renumber = (body) => body }: Notes,
  ): Steps<CallEvent | undefined> {
    const { countsTokens: count_tokens } = call.endpoint;
    if (count_tokens && attempt.status < 400) return undefined;
    if (isReportedBehind(attempt.headers)) {
      this.log.warnOnce("behind", "a hook behind the gateway reports these calls, so this one leaves them out");
      return undefined;
    }
    const { message, errorText, streamed, cutOff } = renumber(attempt.body());
    const {
      captureFile,
      toolNames,
      digestSecret: secret = environmentVariable("BINDWATCH_DIGEST_SECRET"),
    } = this.options;
    const wantsOutline = this.options.outline !== false;
    // A capture needs every message, and so do the notes on a refused request.
    const isAnswered = isSuccess(attempt.status) && Array.isArray(message?.content);
    const cut = wantsOutline && isAnswered && !captureFile ? call.cut : undefined;
    const recalled = cut && this.knownMessages.recall(cut, secret);
    const exchange: Exchange = {
      url: call.request.url,
      request: recalled?.request ?? (yield* call.json()),
      status: attempt.status,
      response: message ?? errorText,
      response_headers: attempt.headers,
      streamed,
      cut_off: cutOff,
    };
    const translated = translate(exchange);
    const maker = makerOfTranslated(translated);
    if (maker === "unknown") this.countUnmonitored();
    if (maker !== "claude") return undefined;
    const event = eventWithoutOutline(exchange, translated, { time, makeId: () => crypto.randomUUID(), toolNames });
    if (count_tokens && event.error?.kind === "other") return undefined;
    const framework = this.frameworks.of(call.request.headers);
    const stamp = {
      time,
      framework,
      ...labels,
      ...(trigger && { trigger: trigger.triggerFor(event) }),
      ...fields,
      count_tokens,
    };
    if (captureFile) this.guard("captureFile", () => appendCapture(captureFile, stamp, exchange));
    const outline = wantsOutline
      ? yield* outlineInSteps(translated.request, answerOf(exchange, translated), { secret, toolNames })
      : undefined;
    if (outline) recalled?.remember(outline);
    const timing = { first_byte_ms: attempt.firstByteMs, duration_ms: attempt.durationMs };
    return Object.assign(event, relayedFields(event, attempt.headers, errorText), stamp, timing, { outline });
  }

  private send(event: CallEvent): void {
    if (this.outbox) this.outbox.add(event);
    else if (this.options.debug) this.log.print(JSON.stringify({ events: [event] }));
  }

  /** Runs what an option brought in, which may fail without failing the call or its event. */
  private guard<Result>(option: keyof MonitorOptions, run: () => Result): Result | undefined {
    try {
      return run();
    } catch (error) {
      this.log.warnOnce(option, `the ${option} option failed (${errorName(error)}); calls are not affected`);
      return undefined;
    }
  }
}
