import type { Outline } from "@/sdk/outline";
import { patchOutline } from "@/sdk/outline/delta";

/** The server's part in making outlines whole. */
export class KnownOutlines extends Map<string, Outline> {
  take(events: any[]) {
    const [stored, resend]: [any[], number[]] = [[], []];
    const nameOf = ({ id, time, tag }: any) => `${id} ${time} ${tag}`;
    for (const [index, event] of events.entries()) {
      const base = event.outline?.base && this.get(nameOf(event.outline.base));
      if (event.outline?.base && !base) resend.push(index);
      else if (!event.outline) stored.push(event);
      else {
        const { tag, ...outline } = base ? patchOutline(event.outline, base) : event.outline;
        this.set(nameOf({ ...event, tag }), outline);
        stored.push({ ...event, outline });
      }
    }
    return { stored, resend };
  }
}
