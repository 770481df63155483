import type { BetaState, NotRescued } from "../event";
import type { Log } from "../log";
import { countEndpoint, type Endpoint, isUnreadableModelCall, messageEndpoint } from "../read/endpoint";
import { type Decision, type Mended, Rescuer } from "../rescue/rescuer";
import { Attempt } from "./attempt";
import { bedrockCountEndpoint, countedCall } from "./bedrock-count";
import { hasBeta, hasFixedBetas, isSigned, passedBetaCheck, refusedBeta, withBeta } from "./beta";
import { Call, type WireRequest } from "./call";
import { Expiring } from "./expiring";
import type { Begun, Recorder } from "./recorder";

/** Sends one request in a client's own way, and tells `attempt` what comes back. */
export type Send<Result> = (request: WireRequest, attempt: Attempt) => Promise<Result>;

interface Plan {
  /** Absent where the format has no place for the beta or its report. */
  beta?: BetaState;
  /** The request with the beta, when the hook adds it. */
  changed?: WireRequest;
}

interface Sent<Result> {
  attempt: Attempt;
  /** Settled already, so that the caller gets the client's own value or error. */
  result: Promise<Result>;
  beta?: BetaState;
}

interface Judged<Result> extends Pick<Sent<Result>, "result"> {
  decision?: Decision;
  /** Hands the attempt to the recorder, and gives its result. */
  report: (notRescued?: NotRescued) => Promise<Result>;
}

async function keyOf(call: Call): Promise<string> {
  return `${call.endpoint.host}${call.endpoint.path} ${await call.model()}`;
}

/** What every way of hooking a client shares: which requests are watched, the beta, rescue, and one event an attempt. */
export class Hook {
  /** Set on a request's options, so that a client given both `middleware` and `fetch` is counted once. */
  readonly watched = Symbol("bindwatch");
  private readonly refusingBeta = new Expiring();
  private readonly addsBeta: boolean;
  private readonly rescuer: Rescuer | undefined;

  constructor(
    private readonly recorder: Recorder,
    log: Log,
    { addsBeta, rescues }: { addsBeta: boolean; rescues: boolean },
  ) {
    this.addsBeta = addsBeta;
    this.rescuer = rescues ? new Rescuer(log, async (call) => (await this.plan(call)).beta === "sent") : undefined;
  }

  /** The endpoint of a request that may be a call to watch. */
  endpointOf(method: string | undefined, url: string): Endpoint | undefined {
    if (!(this.recorder.isActive || this.rescuer) || method?.toUpperCase() !== "POST") return undefined;
    const endpoint = messageEndpoint(url) ?? countEndpoint(url) ?? bedrockCountEndpoint(url);
    if (!endpoint && isUnreadableModelCall(url)) this.recorder.countUnmonitored();
    return endpoint;
  }

  /** `undefined` means that the request is to pass untouched. */
  async callOf(
    endpoint: Endpoint,
    url: string,
    headers: HeadersInit | undefined,
    body: string | undefined,
  ): Promise<Call | undefined> {
    try {
      const request = { url, headers: new Headers(headers), body: body ?? "" };
      const isEnvelope = endpoint.countsTokens && endpoint.dialect === "invoke";
      const call = isEnvelope ? countedCall(request) : new Call(endpoint, request);
      if (!(await call?.mayBeForClaude())) return undefined;
      if (body !== undefined) return call;
      if (!endpoint.countsTokens) this.recorder.countUnmonitored();
    } catch {
      // Headers that are not valid: the client reports that itself.
    }
    return undefined;
  }

  async watch<Result>(call: Call, signal: AbortSignal | null | undefined, send: Send<Result>): Promise<Result> {
    const { rescuer } = this;
    const begun = this.recorder.begin(call);
    if (!rescuer) return (await this.attempt(call, send, begun)).report();
    const first = await this.attempt(call, send, begun, await rescuer.recall(call));
    const remedy = first.decision?.remedy;
    if (typeof remedy !== "object") return first.report(remedy);
    if (signal?.aborted) return first.report("cancelled");

    first.report();
    rescuer.announce(remedy);
    const second = await this.attempt(call, send, this.recorder.begin(call, begun.time), remedy);
    // After a second refusal, the next request is mended for both.
    const lasting = second.decision ? second.decision.remedy : remedy;
    if (typeof lasting === "object") rescuer.keep(call, lasting);
    const result = second.report(second.decision && "retried");
    return second.decision?.wasMendRefused ? first.result : result;
  }

  /** One attempt as the events show it. Nothing is reported of it until `report` is called. */
  private async attempt<Result>(
    call: Call,
    send: Send<Result>,
    { record }: Begun,
    mended?: Mended,
  ): Promise<Judged<Result>> {
    const sendOnWire: Send<Result> = (request, attempt) => send(call.toWire(request), attempt);
    const { attempt, result, beta } = await this.sendWithBeta(mended?.call ?? call, sendOnWire, mended);
    const decision = await this.rescuer?.judge(call, attempt, mended);
    if (mended && !decision) this.rescuer?.follow(mended, attempt);
    const report = (not_rescued?: NotRescued): Promise<Result> => {
      record(attempt, {
        fields: {
          reporting_beta: beta,
          rescue: mended?.rescue,
          rescue_stripped_blocks: mended?.strippedBlocks,
          not_rescued,
        },
        renumber: mended?.renumber,
        // A closure would hold `result`, and so keep open a stream that the caller has let go of.
        onEvent: this.rescuer?.learn.bind(this.rescuer, call),
      });
      return result;
    };
    return { result, decision, report };
  }

  private async sendWithBeta<Result>(call: Call, send: Send<Result>, mended?: Mended): Promise<Sent<Result>> {
    const needsBeta = mended?.dropBlock !== undefined;
    // A count gets no report, so it has no other use for the beta.
    const { beta, changed }: Plan = call.endpoint.countsTokens && !needsBeta ? {} : await this.plan(call);
    const first = await this.sendOnce(send, changed ?? call.request, mended);
    if (!changed || needsBeta || !(await refusedBeta(first.attempt))) return { ...first, beta };
    const second = await this.sendOnce(send, call.request, mended);
    // Bedrock does not say which beta it refused. Only getting past that check without ours shows that it was ours.
    if (await passedBetaCheck(second.attempt)) this.refusingBeta.add(await keyOf(call));
    return { ...second, beta: "refused" };
  }

  private async sendOnce<Result>(send: Send<Result>, request: WireRequest, mended?: Mended): Promise<Sent<Result>> {
    const attempt = new Attempt(this.recorder.clock, mended?.rescue);
    const result = (async () => send(request, attempt))();
    await result.catch(() => attempt.end());
    return { attempt, result };
  }

  private async plan(call: Call): Promise<Plan> {
    if (call.endpoint.dialect === "chat") return hasBeta(call) ? { beta: "sent" } : {};
    try {
      await call.parseForBeta();
      if (hasBeta(call)) return { beta: "sent" };
      if (!this.addsBeta) return { beta: "off" };
      if (hasFixedBetas(call)) return { beta: "thread" };
      if (isSigned(call.request)) return { beta: "signed" };
      if (!this.refusingBeta.isEmpty && this.refusingBeta.has(await keyOf(call))) return { beta: "refused" };
      const changed = withBeta(call);
      return changed ? { beta: "sent", changed } : { beta: "off" };
    } catch {
      // A body too odd to inspect is sent as it is.
      return { beta: "off" };
    }
  }
}
