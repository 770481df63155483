import { setTimeout } from "node:timers/promises";
import type { Place, ReadEvent } from "@/logs/record";
import type { Report } from "@/logs/report";
import { Backoff } from "@/sdk/delivery/backoff";
import { type Answer, post } from "@/sdk/delivery/post";
import type { Server } from "@/sdk/delivery/server";
import { WIRE_LIMITS } from "@/sdk/event";

const BATCH_EVENTS = 1_000;
const BATCH_BYTES = 2 * 1024 * 1024;
const MAX_EVENT_BYTES = WIRE_LIMITS.batchBytes - 4096;
/** About ten seconds of trying, or longer where the server asks for it. */
const TRIES = 7;

export interface Sink {
  add(event: ReadEvent): Promise<void>;
  finish(): Promise<void>;
}

interface Entry {
  json: string;
  place: Place;
}

function isPassing({ status }: Answer): boolean {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

function explainFailure(origin: string, answer: Answer): string {
  if (answer.status === 401 || answer.status === 403) {
    return `${origin} refused BINDWATCH_KEY (${answer.summary}): it needs the ingest scope`;
  }
  if (isPassing(answer)) return `${origin} is not taking events (${answer.summary})`;
  return `${origin} did not answer as a Bindwatch server does (${answer.summary}): check BINDWATCH_URL`;
}

/** Unlike the hook's outbox this waits for the server and drops nothing, and it knows each event's line. */
export class Upload implements Sink {
  private batch: Entry[] = [];
  private bytes = 0;

  constructor(
    private readonly server: Server,
    private readonly report: Report,
  ) {}

  async add({ event, place }: ReadEvent): Promise<void> {
    let json = JSON.stringify(event);
    if (Buffer.byteLength(json) > MAX_EVENT_BYTES) json = JSON.stringify({ ...event, outline: undefined });
    const bytes = Buffer.byteLength(json);
    if (this.batch.length === BATCH_EVENTS || this.bytes + bytes > BATCH_BYTES) await this.finish();
    this.batch.push({ json, place });
    this.bytes += bytes;
  }

  async finish(): Promise<void> {
    const { batch } = this;
    [this.batch, this.bytes] = [[], 0];
    if (batch.length > 0) await this.send(batch);
  }

  private async send(batch: Entry[]): Promise<void> {
    const answer = await this.postPatiently(`{"events":[${batch.map(({ json }) => json).join(",")}]}`);
    if (answer.status === 413) return this.sendSmaller(batch);
    if (answer.status !== 200 || !answer.rejected)
      throw new Error(explainFailure(this.server.eventsUrl.origin, answer));
    this.report.delivered(batch.length - answer.rejected.length, answer.duplicates ?? 0);
    for (const { index, error } of answer.rejected) {
      const place = batch[index]?.place;
      if (place) this.report.leaveOut(place, { kind: "refused", reason: error });
    }
  }

  private async sendSmaller(batch: Entry[]): Promise<void> {
    const [first] = batch;
    if (first && batch.length === 1) {
      const json = JSON.stringify({ ...JSON.parse(first.json), outline: undefined });
      if (json !== first.json) return this.send([{ ...first, json }]);
      return this.report.leaveOut(first.place, { kind: "refused", reason: "the server found its event too large" });
    }
    await this.send(batch.slice(0, batch.length >> 1));
    await this.send(batch.slice(batch.length >> 1));
  }

  private async postPatiently(body: string): Promise<Answer> {
    const backoff = new Backoff();
    for (;;) {
      const answer = await post(this.server, body);
      if (!isPassing(answer) || backoff.failures === TRIES - 1) return answer;
      backoff.fail(answer.retryAfterMs);
      await setTimeout(backoff.nextTry(false) - performance.now());
    }
  }
}
