import clsx from "clsx";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from "react";

const CONTROL =
  "min-w-0 rounded-md border bg-surface shadow-xs placeholder:text-muted hover:border-line-strong focus-visible:outline-offset-0 disabled:opacity-50 aria-invalid:border-danger";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-8 px-2.5", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx(CONTROL, "px-2.5 py-1.5", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return <select className={clsx(CONTROL, "with-chevron h-8 truncate pr-7 pl-2.5", className)} {...props} />;
}

export function Checkbox({ label, ...props }: { label: ReactNode } & ComponentProps<"input">): ReactNode {
  return (
    <label className="wrap-anywhere inline-flex min-w-0 items-center gap-2">
      <input type="checkbox" className="size-4 shrink-0 accent-accent" {...props} />
      {label}
    </label>
  );
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactElement<Pick<ComponentProps<"input">, "id" | "aria-describedby" | "aria-invalid">>;
}

/** Labels one control, and ties its hint or error to it. */
export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {cloneElement(children, { id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": !!error })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? "alert" : undefined}
          className={clsx("text-xs", error ? "text-danger" : "text-muted")}
        >
          {note}
        </p>
      )}
    </div>
  );
}
