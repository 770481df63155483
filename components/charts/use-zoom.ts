"use client";

import { type ComponentProps, type PointerEvent, useState } from "react";
import type { TimeRange } from "@/domain/time";
import { within, zoomOut } from "../filters/range";

export const ZOOM_HINT = "Drag, or press + and −, to zoom.";

interface ZoomOptions {
  /** The start of each bucket. */
  times: readonly number[];
  step: number;
  range: TimeRange;
  /** The bucket at a pointer's place on the screen. */
  timeAt: (event: PointerEvent<HTMLElement>) => number;
  /** The bucket under the crosshair. */
  activeTime: () => number | undefined;
  onZoom?: (range: TimeRange) => void;
}

interface Zoom {
  drag?: { start: number; end: number };
  /** For the element around the chart. Pointer events serve a mouse, a finger and a pen alike. */
  handlers: ComponentProps<"div">;
}

export function useZoom({ times, step, range, timeAt, activeTime, onZoom }: ZoomOptions): Zoom {
  const [drag, setDrag] = useState<Zoom["drag"]>();
  if (!onZoom) return { handlers: {} };
  const whole = { from: times[0] ?? 0, to: (times.at(-1) ?? 0) + step };

  function zoomIn(): TimeRange {
    const span = Math.ceil(times.length / 2) * step;
    const around = (activeTime() ?? whole.to) - Math.floor(times.length / 4) * step;
    const from = Math.min(Math.max(around, whole.from), whole.to - span);
    return within(range, { from, to: from + span });
  }

  function finish(event: PointerEvent<HTMLElement>): void {
    setDrag(undefined);
    const end = timeAt(event);
    if (!drag || drag.start === end) return;
    onZoom?.(within(range, { from: Math.min(drag.start, end), to: Math.max(drag.start, end) + step }));
  }

  return {
    drag,
    handlers: {
      onPointerDown: (event) => event.button === 0 && setDrag({ start: timeAt(event), end: timeAt(event) }),
      onPointerMove: (event) => drag && timeAt(event) !== drag.end && setDrag({ ...drag, end: timeAt(event) }),
      onPointerUp: finish,
      onPointerLeave: (event) => event.pointerType === "mouse" && finish(event),
      // A finger that scrolls the page ends here.
      onPointerCancel: () => setDrag(undefined),
      onKeyDown({ key, ctrlKey, metaKey }) {
        if (ctrlKey || metaKey) return;
        if (key === "+" || key === "=") onZoom(zoomIn());
        if (key === "-") onZoom(zoomOut(whole, Date.now()));
      },
    },
  };
}
