"use client";

import { type ReactNode, useEffect, useRef } from "react";

function sectionsAround(element: Element): HTMLElement[] {
  const section = element.parentElement?.closest("section");
  return section ? [section, ...sectionsAround(section)] : [];
}

/** When the control that has the focus is removed or disabled, the section around it takes the focus. */
function keepFocusIn(main: HTMLElement): () => void {
  let last: { control: Element; around: HTMLElement[] } | undefined;
  function remember(): void {
    const control = document.activeElement;
    if (control && main.contains(control)) last = { control, around: sectionsAround(control) };
  }
  // A control can get the focus before the script has loaded.
  remember();
  const observer = new MutationObserver(() => {
    if (!last || (last.control.isConnected && !last.control.matches(":disabled"))) return;
    if (document.activeElement !== document.body && document.activeElement !== last.control) return;
    const heir = last.around.find(({ isConnected }) => isConnected) ?? main;
    heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  });
  main.addEventListener("focusin", remember);
  // The whole body, because a dialog can outlast the button that opened it.
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  return () => {
    main.removeEventListener("focusin", remember);
    observer.disconnect();
  };
}

/** The page's content. Whoever uses a keyboard keeps their place in it. */
export function Main({ children }: { children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  useEffect(() => (main.current ? keepFocusIn(main.current) : undefined), []);
  return (
    <main ref={main} tabIndex={-1} className="min-w-0 flex-1 outline-none">
      {children}
    </main>
  );
}
