import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link";

const VARIANTS = {
  primary: "bg-ink text-surface hover:bg-ink/85",
  secondary: "border bg-surface shadow-xs hover:bg-subtle",
  ghost: "text-muted hover:bg-ink/5 hover:text-ink",
  danger: "border border-danger/40 bg-surface text-danger hover:bg-danger/8",
};
const SIZES = { normal: "h-8 px-2.5 text-sm", small: "h-7 px-2 text-xs", icon: "size-7" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

export function buttonClass({ variant = "secondary", size = "normal", className }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium",
    "disabled:opacity-50 [&_svg]:size-3.5 [&_svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export function Button({ variant, size, className, ...props }: Look & ComponentProps<"button">): ReactNode {
  return <button type="button" className={buttonClass({ variant, size, className })} {...props} />;
}

export function ButtonLink({ variant, size, className, ...props }: Look & ComponentProps<typeof Link>): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
