import { Buffer } from "node:buffer";
import type { Rescue } from "../event";
import type { JsonObject } from "../json";
import { BodyFolder } from "../read/body";
import type { ResponseBody } from "../read/message-folder";
import { nextTurn, within } from "../wait";

/** Chunks wait until this much has gathered, and are then folded between the caller's turns. */
const FOLD_BYTES = 64 * 1024;
/** How long a caller may be kept from an error, whose body normally comes with its headers. */
const ERROR_BODY_WAIT_MS = 2_000;

/** Older Workers have no such registry. */
const abandoned = globalThis.FinalizationRegistry && new FinalizationRegistry<() => void>((release) => release());

/** What has come back so far for one HTTP attempt. Its methods only store, so they are safe on the caller's path. */
export class Attempt {
  status = 0;
  headers: Record<string, unknown> = {};
  firstByteMs: number | undefined;
  durationMs: number | undefined;
  /** True when the end depends on the caller, who may never read on. */
  callerPaced = false;
  readonly ended: Promise<void>;

  private readonly began: number;
  private readonly folder = new BodyFolder();
  private unfolded: Uint8Array[] = [];
  private unfoldedBytes = 0;
  private failure: { error: unknown } | undefined;
  private resolveEnded!: () => void;

  constructor(
    private readonly clock: () => number,
    readonly rescue?: Rescue,
  ) {
    this.began = clock();
    this.ended = new Promise((resolve) => {
      this.resolveEnded = resolve;
    });
  }

  /** Takes ownership of the chunk. */
  write(chunk: Uint8Array): void {
    if (this.durationMs !== undefined) return;
    this.firstByteMs ??= this.elapsed();
    this.unfolded.push(chunk);
    const wasBelow = this.unfoldedBytes < FOLD_BYTES;
    this.unfoldedBytes += chunk.byteLength;
    if (wasBelow && this.unfoldedBytes >= FOLD_BYTES) void nextTurn().then(() => this.fold());
  }

  writeBedrockEvent(name: string, payload: JsonObject): void {
    this.firstByteMs ??= this.elapsed();
    this.guard(() => this.folder.addBedrockEvent(name, payload));
  }

  end(): void {
    this.durationMs ??= this.elapsed();
    this.resolveEnded();
  }

  /** Marks the response as one that the hook cannot see into. */
  fail(error: unknown): void {
    this.failure ??= { error };
    this.end();
  }

  /** Ends the attempt if the caller lets go of `stream` without finishing it. `release` must not refer to `stream`. */
  endWhenAbandoned(stream: object, release?: () => void): void {
    this.callerPaced = true;
    abandoned?.register(stream, () => {
      this.end();
      release?.();
    });
  }

  /** Empty for a body that is late or cannot be read. */
  async errorText(): Promise<string> {
    await within(ERROR_BODY_WAIT_MS, this.ended);
    if (this.durationMs === undefined) return "";
    return this.guard(() => this.body().errorText) ?? "";
  }

  /** Throws when the response could not be read. */
  body(): ResponseBody {
    this.fold();
    if (this.failure) throw this.failure.error;
    return this.folder.result();
  }

  private fold(): void {
    const chunks = this.unfolded;
    this.unfolded = [];
    this.unfoldedBytes = 0;
    this.guard(() => this.folder.write(Buffer.concat(chunks)));
  }

  private guard<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  private elapsed(): number {
    return Math.max(0, Math.round(this.clock() - this.began));
  }
}
