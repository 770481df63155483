import { answer, type World } from "./answer";
import { acceptBetas } from "./betas";
import { bindingRefusal, mismatchHeader } from "./binding-error";
import { invalidSignature, Refusal } from "./errors";
import { type CaptureRecord, type Exchange, toCapture } from "./exchange";
import { checkFeatures } from "./features";
import { Ledger } from "./ledger";
import { type Listening, listen } from "./listen";
import { asFable } from "./models";
import { checksPrefix, PLATFORMS } from "./platforms";
import { readPrompt } from "./prompt";
import { Random } from "./random";
import { parseRequest } from "./request-shape";
import { DEFAULT_SETTINGS, type Reply, type Settings } from "./settings";
import { cutEvents, eventStream, eventText, streamEvents } from "./stream";
import { checkThinking } from "./thinking-errors";
import { checkThread, holdThread, resumeThread } from "./threads";
import { billedPieces, totalTokens } from "./usage";
import { judge } from "./verdict";
import { type MessageRequest, REPORTING_BETA } from "./wire";

export interface SimulatorOptions extends Partial<Settings> {
  /** Two simulators with one seed give the same message ids. Without one, the ids are new each time. */
  seed?: string | number;
  now?: () => number;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A simulated Messages API. It shares no code with the hook or the diagnosis, so tests use it as their judge. */
export class Simulator {
  /** Every request so far, in order. */
  readonly exchanges: Exchange[] = [];
  private readonly world: World;
  private readonly replies: Reply[] = [];
  private readonly now: () => number;

  constructor({ seed = crypto.randomUUID(), now = Date.now, ...settings }: SimulatorOptions = {}) {
    this.world = { ledger: new Ledger(), settings: { ...DEFAULT_SETTINGS, ...settings }, random: new Random(seed) };
    this.now = now;
  }

  get last(): Exchange {
    const exchange = this.exchanges.at(-1);
    if (!exchange) throw new Error("The simulator has had no request yet");
    return exchange;
  }

  /** Queues one reply for each of the next requests. */
  script(...replies: Reply[]): void {
    this.replies.push(...replies);
  }

  configure(settings: Partial<Settings>): void {
    Object.assign(this.world.settings, settings);
  }

  /** The attempts to create a message, as the records of a capture. */
  capture(): CaptureRecord[] {
    return this.exchanges.filter(({ url }) => new URL(url).pathname.endsWith("/messages")).map(toCapture);
  }

  listen(port = 0): Promise<Listening> {
    return listen(this.fetch, port);
  }

  readonly fetch = async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const plain = !(input instanceof Request) && typeof init?.body === "string";
    const { url, headers, signal } = plain ? { ...init, url: String(input) } : new Request(input, init);
    const body = plain ? String(init.body) : await new Response(init?.body ?? (input as Request).body).text();
    signal?.throwIfAborted();
    const { exchange, reply } = this.handle(url, Object.fromEntries(new Headers(headers)), body);
    if (exchange.status === 0) throw new TypeError("fetch failed");
    const cancel = (): void => {
      exchange.cancelled = true;
    };
    const { events, response, status, response_headers } = exchange;
    const content = events ? eventStream(events, reply, signal, cancel) : JSON.stringify(response);
    return new Response(content, { status, headers: response_headers });
  };

  /** One request without HTTP around it. */
  send(request: object, betas: string[] = [REPORTING_BETA], path = "/v1/messages"): Exchange {
    const headers = { "anthropic-beta": betas.join(",") };
    return this.handle(`http://simulator.invalid${path}`, headers, JSON.stringify(request)).exchange;
  }

  private handle(url: string, headers: Record<string, string>, body: string): { exchange: Exchange; reply: Reply } {
    const { settings, random } = this.world;
    const parsed = parseJson(body);
    const request = (parsed ?? {}) as MessageRequest;
    const requestId = `req_${random.token(24)}`;
    const betas = [
      ...(headers["anthropic-beta"] ?? "").split(","),
      ...[request.anthropic_beta ?? []].flat().map(String),
    ];
    const exchange: Exchange = {
      time: new Date(this.now()).toISOString(),
      url,
      request_headers: headers,
      request,
      status: 200,
      response_headers: {
        "content-type": "application/json",
        "request-id": requestId,
        "anthropic-organization-id": settings.organization,
      },
      betas: betas.map((beta) => beta.trim()).filter(Boolean),
      verdict: { stale: [], entries: [], dropped: [] },
      cancelled: false,
    };
    this.exchanges.push(exchange);
    try {
      return { exchange, reply: this.serve(exchange, parsed !== undefined) };
    } catch (thrown) {
      const error = thrown instanceof RangeError ? new Refusal("The request is nested too deeply.") : thrown;
      if (!(error instanceof Refusal)) throw error;
      exchange.status = error.status;
      if (error.status !== 0) exchange.response = error.body(settings.errorStyle, requestId);
      return { exchange, reply: {} };
    }
  }

  /** Fills in the exchange's response, or throws the API's refusal. */
  private serve(exchange: Exchange, isJson: boolean): Reply {
    const { ledger, settings } = this.world;
    const route = /\/v1\/messages(\/count_tokens)?$/.exec(new URL(exchange.url).pathname);
    if (!route) throw new Refusal("Not found", 404);
    const counting = route[1] !== undefined;
    if (!isJson) throw new Refusal("The request body is not valid JSON.");
    const sent = parseRequest(exchange.request);
    const reply = counting ? {} : (this.replies[0] ?? settings.reply?.(sent) ?? {});
    Object.assign(exchange.response_headers, reply.headers);
    if (reply.status || reply.disconnect) {
      this.replies.shift();
      throw new Refusal(reply.errorMessage ?? "The simulator was told to fail", reply.status ?? 0);
    }

    if (PLATFORMS[settings.platform].lacksModels?.includes(asFable(sent.model))) {
      throw new Refusal(`model: ${sent.model} is not offered on this platform.`, 404);
    }
    const betas = acceptBetas(exchange.betas, sent, settings);
    checkThread(sent, counting);
    const request = resumeThread(settings.rewrite?.(structuredClone(sent)) ?? sent, betas, ledger);
    checkFeatures(request, betas, ledger, settings.platform);
    const prompt = readPrompt(request, settings);
    const verdict = judge(prompt, request, ledger, settings);
    exchange.verdict = verdict;
    checkThinking(request, prompt, ledger, settings);
    if (settings.refusesEdits && verdict.stale[0] && !checksPrefix(request.model, settings.platform)) {
      throw new Refusal(invalidSignature(verdict.stale[0].path));
    }
    if (settings.mismatchHeader && verdict.stale[0]) {
      exchange.response_headers["anthropic-thinking-prefix-mismatch"] = mismatchHeader(verdict.stale[0]);
    }
    if (verdict.rejected) throw bindingRefusal(verdict.rejected, request.messages, settings);
    if (counting) {
      exchange.response = { input_tokens: totalTokens(billedPieces(prompt, verdict.dropped, ledger, settings)) };
      return reply;
    }

    this.replies.shift();
    const answered = answer({ request, prompt, verdict, reports: betas.includes(REPORTING_BETA) }, reply, this.world);
    holdThread(request, betas, answered.message, ledger);
    exchange.verdict = answered.verdict;
    // A copy, so that a caller who edits the reply does not edit what the API remembers.
    exchange.message = structuredClone(answered.message);
    exchange.response = answered.message;
    if (request.stream) {
      exchange.events = cutEvents(streamEvents(answered, reply), reply);
      exchange.response = exchange.events.map(eventText).join("");
      exchange.response_headers["content-type"] = "text/event-stream; charset=utf-8";
    }
    return reply;
  }
}
