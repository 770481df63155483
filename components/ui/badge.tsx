import clsx from "clsx";
import type { ReactNode } from "react";

const TONES = {
  neutral: "bg-ink/6 text-ink",
  accent: "bg-accent/10 text-accent",
  good: "bg-good/10 text-good",
  warning: "bg-warning/10 text-warning",
  danger: "bg-danger/10 text-danger",
};
export type Tone = keyof typeof TONES;

export function Swatch({ color }: { color: string }): ReactNode {
  return <span aria-hidden className="inline-block size-2 shrink-0 rounded-xs" style={{ background: color }} />;
}

interface BadgeProps {
  tone?: Tone;
  /** A signal's colour, drawn beside the words. */
  color?: string;
  children: ReactNode;
}

export function Badge({ tone = "neutral", color, children }: BadgeProps): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5 items-center gap-1.5 whitespace-nowrap rounded px-1.5 font-medium text-xs",
        TONES[tone],
      )}
    >
      {color && <Swatch color={color} />}
      {children}
    </span>
  );
}
