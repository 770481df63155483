import { Buffer } from "node:buffer";
import type { Bases, Link } from "../outline/bases";

/** An event on its way to the server, as JSON text. */
export class Entry {
  private wasResent = false;

  constructor(
    readonly fields: string,
    /** Empty for none. */
    public outline: string,
    readonly link: Link | undefined,
  ) {}

  static of(event: object, bases: Bases): Entry {
    const { sent, link } = bases.shorten(event);
    return new Entry(JSON.stringify({ ...event, outline: undefined }), sent ? JSON.stringify(sent) : "", link);
  }

  get json(): string {
    return this.outline && this.fields !== "{}"
      ? `${this.fields.slice(0, -1)},"outline":${this.outline}}`
      : this.fields;
  }

  get bytes(): number {
    return Buffer.byteLength(this.fields) + Buffer.byteLength(this.outline);
  }

  /** For the oldest entry that is unanswered. Later ones that build on it will be asked for whole. */
  dropOutline(): boolean {
    if (!this.outline) return false;
    this.link?.answered(this.outline);
    this.outline = "";
    return true;
  }

  /** Takes the server's answer to a batch. Gives the entries whose base it lacked, ready to be sent again. */
  static answered<Item extends Entry>(batch: Item[], resend: number[] = []): Item[] {
    const asked = new Set(resend);
    const again = new Set<Link | undefined>();
    return batch.filter((entry, index) => {
      const { link, outline } = entry;
      const followsItsBase = link?.base && again.has(link.base) && !entry.wasResent;
      link?.answered(outline);
      if (!asked.has(index) || !outline) return false;
      if (!followsItsBase) {
        const whole = link?.wholeJson() ?? outline;
        // An imported outline can build on one that was never imported.
        entry.outline = whole === outline ? "" : whole;
      }
      entry.wasResent = true;
      again.add(link);
      return true;
    });
  }
}
