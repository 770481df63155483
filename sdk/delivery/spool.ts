import { Buffer } from "node:buffer";

const PAGE_BYTES = 64 * 1024;

/**
 * Bytes that leave in the order they came, in pages that are used again. In an outage, events come and go for as
 * long as it lasts. As strings they would each outlive a collection, and swell the application's heap.
 */
export class Spool {
  private readonly pages: Buffer[] = [];
  private spare: Buffer | undefined;
  /** Both count from the start of the first page. */
  private start = 0;
  private end = 0;

  add(bytes: Buffer): void {
    for (let done = 0; done < bytes.length; ) {
      if (this.end === this.pages.length * PAGE_BYTES) {
        this.pages.push(this.spare ?? Buffer.alloc(PAGE_BYTES));
        this.spare = undefined;
      }
      const copied = bytes.copy(this.pages.at(-1) as Buffer, this.end % PAGE_BYTES, done);
      done += copied;
      this.end += copied;
    }
  }

  /** A copy of the oldest bytes. */
  peek(length: number): Buffer {
    const end = this.start + length;
    return Buffer.concat(this.pages.slice(0, Math.ceil(end / PAGE_BYTES)), end).subarray(this.start);
  }

  drop(length: number): void {
    for (this.start += length; this.start >= PAGE_BYTES; this.start -= PAGE_BYTES) {
      this.spare = this.pages.shift();
      this.end -= PAGE_BYTES;
    }
  }
}
