import { setTimeout } from "node:timers/promises";
import type { Place, ReadEvent } from "@/logs/record";
import type { Report } from "@/logs/report";
import { Backoff } from "@/sdk/delivery/backoff";
import { Entry } from "@/sdk/delivery/entry";
import { type Answer, post } from "@/sdk/delivery/post";
import type { Server } from "@/sdk/delivery/server";
import { Bases } from "@/sdk/outline/bases";

const BATCH_EVENTS = 1_000;
const BATCH_BYTES = 2 * 1024 * 1024;
/** About ten seconds of trying, or longer where the server asks for it. */
const TRIES = 7;

export interface Sink {
  add(event: ReadEvent): Promise<void>;
  finish(): Promise<void>;
}

type PlacedEntry = Entry & { place: Place };

function isPassing({ status }: Answer): boolean {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

function explainFailure(origin: string, answer: Answer): string {
  if (answer.status === 401) return `${origin} does not know BINDWATCH_KEY: it is mistyped, or was revoked`;
  if (answer.status === 403) return `${origin} refused BINDWATCH_KEY (${answer.summary}): it needs the ingest scope`;
  if (isPassing(answer)) return `${origin} is not taking events (${answer.summary})`;
  return `${origin} did not answer as a Bindwatch server does (${answer.summary}): check BINDWATCH_URL`;
}

/** Unlike the hook's outbox this waits for the server and drops nothing, and it knows each event's line. */
export class Upload implements Sink {
  private readonly bases = new Bases();
  private batch: PlacedEntry[] = [];
  private bytes = 0;

  constructor(
    private readonly server: Server,
    private readonly report: Report,
  ) {}

  async add({ event, place }: ReadEvent): Promise<void> {
    const entry = Object.assign(Entry.of(event, this.bases), { place });
    const { bytes } = entry;
    if (this.batch.length === BATCH_EVENTS || this.bytes + bytes > BATCH_BYTES) await this.finish();
    this.batch.push(entry);
    this.bytes += bytes;
  }

  async finish(): Promise<void> {
    const { batch } = this;
    [this.batch, this.bytes] = [[], 0];
    if (batch.length > 0) await this.send(batch);
  }

  private async send(batch: PlacedEntry[]): Promise<void> {
    // Outlines that are sent again whole can be many times the size of the batch that they came from.
    const bytes = batch.reduce((sum, entry) => sum + entry.bytes, 0);
    if (batch.length > 1 && bytes > BATCH_BYTES) return this.sendSmaller(batch);
    const answer = await this.postPatiently(`{"events":[${batch.map(({ json }) => json).join(",")}]}`);
    if (answer.status === 413) return this.sendSmaller(batch);
    if (answer.status !== 200 || !answer.rejected)
      throw new Error(explainFailure(this.server.eventsUrl.origin, answer));
    const again = Entry.answered(batch, answer.resend);
    this.report.delivered(batch.length - again.length - answer.rejected.length, answer.duplicates ?? 0);
    for (const { index, error } of answer.rejected) {
      const place = batch[index]?.place;
      if (place) this.report.leaveOut(place, { kind: "refused", reason: error });
    }
    if (again.length > 0) await this.send(again);
  }

  private async sendSmaller(batch: PlacedEntry[]): Promise<void> {
    const [first] = batch;
    if (first && batch.length === 1) {
      if (first.dropOutline()) return this.send(batch);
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
