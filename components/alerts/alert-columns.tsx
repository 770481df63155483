import type { Alert, AlertEvent, LeadingCause } from "@/domain/alerts/alert";
import { alertPath, describeOutcome, describeScope } from "@/domain/alerts/text";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { causeLink } from "@/domain/page-links";
import { Link } from "../ui/link";
import type { Column } from "../ui/table";
import { SeverityBadge } from "./badges";

type Row = Pick<Alert, "rule" | "group" | "severity" | "reading" | "cause" | "incident_id"> &
  Partial<Pick<AlertEvent, "reason">>;

function nameOf({ cause, path }: LeadingCause): string {
  return CAUSE_DESCRIPTIONS[cause].title + (path ? ` (${path})` : "");
}

/** What the present alerts and their history both show. */
export const ALERT_COLUMNS: Column<Row>[] = [
  {
    id: "rule",
    header: "Alert",
    className: "wrap-anywhere min-w-52",
    value: ({ rule }) => rule.name,
    cell: (row) => (
      <>
        <Link className="link font-medium" href={alertPath(row)}>
          {row.rule.name}
        </Link>
        <p className="text-muted text-xs">{describeScope(row.rule, row.group)}</p>
      </>
    ),
  },
  { id: "group", header: "Group", value: ({ rule, group }) => describeScope(rule, group), csvOnly: true },
  {
    id: "severity",
    header: "Severity",
    value: (row) => row.severity,
    cell: (row) => <SeverityBadge severity={row.severity} />,
  },
  {
    id: "summary",
    header: "What was seen",
    className: "min-w-72",
    value: describeOutcome,
    csv: [
      ["What was seen", describeOutcome],
      ["Leading cause", ({ cause }) => cause && nameOf(cause)],
    ],
    cell: (row) => (
      <>
        {describeOutcome(row)}
        {row.cause && (
          <p className="wrap-anywhere">
            <Link className="link" href={causeLink(row.cause)}>
              Leading cause: {nameOf(row.cause)}
            </Link>
          </p>
        )}
      </>
    ),
  },
];
