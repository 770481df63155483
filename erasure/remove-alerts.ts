import { closeGroundless } from "@/alerts/close-groundless";
import { silencedCalls } from "@/alerts/detect/silenced-calls";
import { updateIncidents } from "@/alerts/incidents/update";
import { tellChannels } from "@/alerts/outbox/tell";
import { saveSteps, withoutFigures } from "@/alerts/record-steps";
import { isOpen, type Step } from "@/alerts/state-machine";
import {
  deleteEvents,
  ERASED,
  forgetErasedCauses,
  keepOnlyForMessages,
  lockAllRules,
  removeFromFilters,
  rewriteTexts,
} from "@/db/alerts/removal";
import { listRules } from "@/db/alerts/rules";
import { listSilences } from "@/db/alerts/silences";
import { deleteStates, loadStates } from "@/db/alerts/states";
import { accountsLike } from "@/db/audit/erased";
import type { Executor } from "@/db/client";
import { deleteIncident, expireFigures, lockIncidents } from "@/db/incidents/incidents";
import { loadMembers, memberKey } from "@/db/incidents/members";
import type { AlertEvent, StoredAlert } from "@/domain/alerts/alert";
import type { Rule } from "@/domain/alerts/rule";
import { withoutLabel } from "@/domain/erased-label";
import type { Erasure, ErasureSubject } from "@/domain/erasure";
import { isAboutAccount, loadEpisodes, wholeAccount } from "./own-alerts";

/** The end of an alert as a webhook may hear it: the account and its tools have no name in it. */
function nameless(event: AlertEvent, account: string | undefined): AlertEvent {
  if (account === undefined) return event;
  const { rule, group } = event;
  const accounts = rule.filters.account?.map((name) => (name === account ? ERASED : name));
  return {
    ...event,
    rule: { ...rule, filters: { ...rule.filters, account: accounts } },
    group: {
      ...group,
      ...(group.account === account && { account: ERASED }),
      ...(group.path && { path: ERASED }),
    },
  };
}

/** Closes a rule's alerts that went with the erased calls, and takes the erasure's mark off the rest. */
async function closeAlerts(
  tx: Executor,
  rule: Rule,
  isOwn: (alert: StoredAlert) => boolean,
  now: number,
): Promise<{ own: AlertEvent[]; shared: AlertEvent[] }> {
  const stored = await loadStates(tx, rule.id);
  const own = stored.filter(isOwn);
  const over = own.filter((alert) => !isOpen(alert)).map(({ group }) => group);
  await deleteStates(tx, rule.id, over);

  const marked = stored.filter((alert) => alert.erasedShare && isOpen(alert) && !isOwn(alert));
  const shares = new Map(marked.map((alert) => [alert, alert.erasedShare ?? 0]));
  const without = silencedCalls(await listSilences(tx, now), rule);
  const groundless = await closeGroundless(tx, rule, { reason: "erased", shares, without, until: now }, now);
  const others = marked.map(
    (before): Step =>
      groundless.find((step) => step.before === before) ?? { before, after: { ...before, erasedShare: undefined } },
  );
  const closings = own.filter(isOpen).map((before): Step => ({ before, reason: "erased" }));
  return { own: await saveSteps(tx, rule, closings, now), shared: await saveSteps(tx, rule, others, now) };
}

async function removeAlerts(tx: Executor, subject: ErasureSubject, now: number): Promise<void> {
  const account = wholeAccount(subject);
  const episodes = await loadEpisodes(tx, subject.account);
  const own = new Set(episodes.filter(([{ marked, rule, group }]) => marked || isAboutAccount(rule, group, account)));
  const latest = new Map(episodes.map((episode) => [memberKey(episode[0].rule.id, episode[0].group), episode]));
  const history = [...own].flat();
  await deleteEvents(
    tx,
    history.map(({ id }) => id),
  );

  const [closings, shared]: [AlertEvent[], AlertEvent[]] = [[], []];
  for (const { evaluated_at: _at, error: _error, ...rule } of await listRules(tx)) {
    const isOwn = ({ group }: StoredAlert): boolean => {
      const episode = latest.get(memberKey(rule.id, group));
      return isAboutAccount(rule, group, account) || (episode !== undefined && own.has(episode));
    };
    const closed = await closeAlerts(tx, rule, isOwn, now);
    closings.push(...closed.own);
    shared.push(...closed.shared);
  }
  await updateIncidents(tx, now);
  await tellChannels(tx, now, [...closings, ...shared]);

  // A user's incident stays, closed and with no figures. An account's would still tell of that account.
  const removed = account === undefined ? [] : closings.map((event) => nameless(event, account));
  const ids = [...new Set([...history, ...closings].flatMap(({ incident_id }) => incident_id ?? []))];
  await keepOnlyForMessages(tx, removed);
  const kept = (await loadMembers(tx, ids, now)).filter(({ reason }) => account === undefined || reason !== "erased");
  for (const id of ids) if (!kept.some(({ incident_id }) => incident_id === id)) await deleteIncident(tx, id);
  const ends = history.map(({ marked: _, ...event }) => nameless(withoutFigures(event), account));
  await keepOnlyForMessages(tx, ends);
  await tellChannels(tx, now);
}

/** Removes the alerts that name an erased account or were marked as the subject's own, and its name from the rest. */
export function removeOwnAlerts(
  db: Executor,
  subject: ErasureSubject,
  clock: () => number,
): Promise<Pick<Erasure, "deleted_rules" | "changed_rules">> {
  const account = wholeAccount(subject);
  return db.transaction(async (tx) => {
    await lockAllRules(tx);
    await lockIncidents(tx);
    await removeAlerts(tx, subject, clock());
    await forgetErasedCauses(tx);
    await expireFigures(tx);
    const rules =
      account === undefined ? { deleted_rules: [], changed_rules: [] } : await removeFromFilters(tx, account);
    const label = subject.user ?? (account as string);
    const others = await accountsLike(tx, label);
    await rewriteTexts(tx, (text) => withoutLabel(text, label, ERASED, others));
    return rules;
  });
}
