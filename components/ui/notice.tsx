import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  neutral: { Icon: Info, box: "bg-surface", icon: "text-muted" },
  good: { Icon: CircleCheck, box: "border-good/25 bg-good/6", icon: "text-good" },
  warning: { Icon: TriangleAlert, box: "border-warning/25 bg-warning/6", icon: "text-warning" },
  danger: { Icon: CircleAlert, box: "border-danger/25 bg-danger/6", icon: "text-danger" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "neutral", action, children }: NoticeProps): ReactNode {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex gap-2.5 rounded-lg border px-3.5 py-2.5", box)}
    >
      <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", icon)} />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
      {action && <div className="-my-1 shrink-0">{action}</div>}
    </div>
  );
}
