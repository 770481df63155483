import type { CallRecord } from "@/domain/calls/record";
import { BlockShape } from "../call-parts/block-shape";
import { ThinkingBadges } from "../call-parts/thinking-badges";
import { LabelButton } from "../filters/label-button";
import { formatTime } from "../ui/format";
import type { Column } from "../ui/table";

export function callColumns(open: (call: CallRecord) => void): Column<CallRecord>[] {
  return [
    {
      id: "time",
      header: "Time and request",
      cell: (call) => (
        <button type="button" onClick={() => open(call)} className="group block whitespace-nowrap text-left">
          <span className="font-medium text-accent tabular-nums underline-offset-2 group-hover:underline">
            {formatTime(call.time, { seconds: true })}
          </span>{" "}
          <code className="block max-w-36 truncate text-muted text-xs">{call.request_id ?? call.id}</code>
        </button>
      ),
    },
    // Second, so that a phone shows it without scrolling.
    { id: "verdict", header: "Verdict", cell: (call) => <ThinkingBadges call={call} /> },
    { id: "account", header: "Account", cell: (call) => <LabelButton dimension="account" value={call.account} /> },
    {
      id: "service",
      header: "Service and model",
      cell: (call) => (
        <div className="*:cell-name">
          <p title={call.service}>{call.service}</p>
          <p className="text-muted text-xs">{call.model}</p>
        </div>
      ),
    },
    {
      id: "blocks",
      header: "Response",
      className: "min-w-44",
      cell: (call) => (
        <BlockShape
          content={call.content}
          thinking={{ type: call.thinking_type, display: call.thinking_display }}
          most={4}
        />
      ),
    },
    {
      id: "stop",
      header: "Stop reason",
      cell: (call) => <p className="max-w-24 truncate text-muted">{call.cut_off ? "cut off" : call.stop_reason}</p>,
    },
  ];
}
