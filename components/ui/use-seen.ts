"use client";

import { type RefCallback, useCallback, useState } from "react";

/** Whether the element that gets the ref has been on the screen. */
export function useSeen(): [isSeen: boolean, ref: RefCallback<Element>] {
  const [isSeen, setSeen] = useState(false);
  const ref = useCallback((element: Element) => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setSeen(true);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [isSeen, ref];
}
