/** Mends the requests of conversations that the API refuses over their thinking. docs/rescue.md has the rules. */

import type { CallEvent, NotRescued, Rescue } from "../event";
import type { Attempt } from "../hook/attempt";
import { hasFixedBetas, isSigned, refusedBeta } from "../hook/beta";
import type { Call } from "../hook/call";
import { Expiring } from "../hook/expiring";
import { asObject, asString } from "../json";
import type { Log } from "../log";
import { classifyError } from "../read/error";
import type { ResponseBody } from "../read/message-folder";
import { mendedCall, renumbering } from "./edit";
import { blockCount, type History, readHistory, signaturesOf } from "./history";
import { Memory } from "./memory";
import { type Mend, type Refusal, remedyFor } from "./remedy";

/** Clients retry these without reading them. Under any other status, a gateway may be passing on the API's 400. */
const NEVER_REFUSALS = new Set([401, 408, 429, 503, 529]);
const NAMED_MESSAGE = /messages\.(\d{1,9})/;

/** A call as it is to be sent. */
export interface Mended extends Mend {
  call: Call;
  history: History;
  rescue: Rescue;
  strippedBlocks?: number;
  renumber?: (body: ResponseBody) => ResponseBody;
}

/** The answer to an attempt that was refused over its thinking. */
export interface Decision {
  remedy: Mended | NotRescued;
  /** It was `drop_block` itself that the route did not take, so the error is not the caller's. */
  wasMendRefused?: boolean;
}

function thinkingOf({ fields }: Call): Record<string, unknown> {
  // Converse has a second name for the setting.
  return asObject(fields.thinking ?? fields.reasoning_config);
}

function ownBehavior(call: Call): unknown {
  const { prefix_mismatch_behavior, mismatch_behavior } = asObject(thinkingOf(call).block_binding);
  return prefix_mismatch_behavior ?? mismatch_behavior;
}

function reasonToLeave(call: Call): NotRescued | undefined {
  if (!call.parsed) return "unreadable";
  if ((ownBehavior(call) ?? "drop_block") !== "drop_block") return "own_setting";
  return isSigned(call.request) ? "signed" : undefined;
}

function mended(call: Call, history: History, mend: Mend): Mended {
  const strippedBlocks = mend.leftOut.reduce((sum, turn) => sum + blockCount(turn), 0) || undefined;
  const rescue = mend.leftOut.length > 0 ? "stripped" : "drop_block";
  // A gateway counts the messages of its own translation.
  const renumber = call.endpoint.dialect === "chat" ? undefined : renumbering(mend);
  return { ...mend, call: mendedCall(call, history, mend), history, rescue, strippedBlocks, renumber };
}

async function refusalOf(attempt: Attempt): Promise<Refusal | undefined> {
  if (attempt.status < 400 || NEVER_REFUSALS.has(attempt.status)) return undefined;
  const text = await attempt.errorText();
  const named = NAMED_MESSAGE.exec(text)?.[1];
  return { kind: classifyError(text, attempt.status).kind, named: named === undefined ? undefined : Number(named) };
}

/** The binding 400 names `block_binding` too, as its remedy. */
async function refusedDropBlock(attempt: Attempt, { kind }: Refusal): Promise<boolean> {
  return kind !== "prefix_binding" && ((await attempt.errorText()).includes("block_binding") || refusedBeta(attempt));
}

/** No method throws: a request that is too odd to read is left as it is. */
export class Rescuer {
  private readonly memory = new Memory();
  /** Hosts and models behind which the beta gets lost, so that `block_binding` would be a 400. */
  private readonly routesWithoutBeta = new Expiring();
  /** Models that have given the binding 400. They think by default, so naming a `thinking` type changes nothing. */
  private readonly checkingModels = new Set<string>();

  constructor(
    private readonly log: Log,
    private readonly getsBeta: (call: Call) => Promise<boolean>,
  ) {}

  /** Mends a later request of a conversation that was refused before. */
  async recall(call: Call): Promise<Mended | undefined> {
    try {
      if (!this.memory.mayKnow(call)) return undefined;
      await call.parse();
      if (reasonToLeave(call)) return undefined;
      const body = asObject(call.parsed?.value);
      const history = readHistory(body);
      const mend = this.memory.recall(body, history);
      if (mend.dropBlock && !(await this.mayDropBlock(call))) mend.dropBlock = undefined;
      return mend.dropBlock || mend.leftOut.length > 0 ? mended(call, history, mend) : undefined;
    } catch {
      return undefined;
    }
  }

  /** `undefined` unless the attempt was refused over its thinking. `tried` is how it was mended. */
  async judge(call: Call, attempt: Attempt, tried?: Mended): Promise<Decision | undefined> {
    const refusal = await refusalOf(attempt);
    if (!refusal) return undefined;
    const wasMendRefused = Boolean(tried?.dropBlock) && (await refusedDropBlock(attempt, refusal));
    if (refusal.kind === "other" && !wasMendRefused) return undefined;
    try {
      await call.parse();
      const model = await call.model();
      if (refusal.kind === "prefix_binding") this.checkingModels.add(model);
      if (wasMendRefused || (tried?.dropBlock && refusal.kind === "prefix_binding")) {
        this.routesWithoutBeta.add(`${call.endpoint.host} ${model}`);
      }
      const stale: Refusal = { kind: "prefix_binding", named: tried?.dropBlock?.[0]?.index };
      const remedy = reasonToLeave(call) ?? (await this.remedy(call, wasMendRefused ? stale : refusal, tried));
      return { remedy, wasMendRefused };
    } catch {
      return { remedy: "unreadable" };
    }
  }

  /** From now on, the conversation is mended so before it is sent. */
  keep(call: Call, remedy: Mended): void {
    try {
      this.memory.rememberRemedy(asObject(call.parsed?.value), remedy.history, remedy);
    } catch {
      // The next request is refused, and mended, again.
    }
  }

  /** Follows the conversation through a mended attempt that was not refused. */
  follow(sent: Mended, attempt: Attempt): void {
    this.memory.rememberRequest(sent.history, sent);
    void attempt.ended
      .then(() => this.memory.rememberAnswer(signaturesOf(asObject(attempt.body().message)), sent))
      .catch(() => undefined);
  }

  /** An answer without the API's report shows that the beta did not reach it. */
  learn(call: Call, event: CallEvent): void {
    if (event.reporting_beta !== "sent" || !event.content || event.cut_off || event.input_transformations) return;
    this.routesWithoutBeta.add(`${call.endpoint.host} ${event.requested_model ?? event.model}`);
  }

  announce({ rescue }: Mended): void {
    this.log.warnOnce(
      "rescue",
      `the API refused a conversation over its thinking, so it is sent on mended (${rescue}). ` +
        "The model goes without that thinking until the cause is fixed. Later rescues are not logged",
    );
  }

  private async remedy(call: Call, refusal: Refusal, tried?: Mended): Promise<Mended | NotRescued> {
    const history = tried?.history ?? readHistory(asObject(call.parsed?.value));
    const isContinuation =
      asObject(call.fields.thread).type === "continue" || Boolean(call.fields.previous_response_id);
    const mend = remedyFor(refusal, history, tried ?? { leftOut: [] }, {
      thinkingType: thinkingOf(call).type,
      mayDropBlock: await this.mayDropBlock(call),
      isRenumbered: isContinuation || call.endpoint.dialect === "chat",
    });
    if (typeof mend !== "string") return mended(call, history, mend);
    return mend === "no_thinking" && isContinuation ? "thread" : mend;
  }

  private async mayDropBlock(call: Call): Promise<boolean> {
    if (call.endpoint.dialect === "chat" || call.fields.reasoning_config || ownBehavior(call)) return false;
    const model = await call.model();
    const type = asString(thinkingOf(call).type) ?? (this.checkingModels.has(model) ? "adaptive" : undefined);
    if (type !== "adaptive" && type !== "enabled") return false;
    return !hasFixedBetas(call) && !this.routesWithoutBeta.has(`${call.endpoint.host} ${model}`) && this.getsBeta(call);
  }
}
