import { z } from "zod";
import type { Filters } from "../metrics/dimensions";
import { storableText } from "../text";

/** The calls that a key, a person or a channel is kept to. A call must be in both lists. A list that is absent allows all. */
export interface Limit {
  services?: string[] | null;
  accounts?: string[] | null;
}

const MOST_LABELS = 200;

export const labelListSchema = z
  .array(z.string().trim().min(1, "must not be empty").max(200).overwrite(storableText))
  .min(1, "name at least one, or leave the list out to allow all")
  .max(MOST_LABELS)
  .overwrite((labels) => [...new Set(labels)]);

/** Spread it into a body that sets a limit. */
export const limitFields = {
  services: labelListSchema.nullish().describe("Limits it to these services"),
  accounts: labelListSchema.nullish().describe("Limits it to these accounts"),
};

/** Spread it into a result that shows one. */
export const shownLimitFields = {
  services: z.array(z.string()).nullable().describe("Null allows all"),
  accounts: z.array(z.string()).nullable().describe("Null allows all"),
};

export const groupLimitSchema = z.object({ id: z.string(), group: z.string(), ...shownLimitFields });
export type GroupLimit = z.output<typeof groupLimitSchema>;

/** The limit alone, or undefined if it allows everything. */
export function limitOf({ services, accounts }: Limit): Limit | undefined {
  return services || accounts ? { services, accounts } : undefined;
}

export function allows(list: Limit["services"], label: string | null | undefined): boolean {
  return !list || (label != null && list.includes(label));
}

export function covers(limit: Limit | undefined, call: { service?: string | null; account?: string }): boolean {
  return allows(limit?.services, call.service) && allows(limit?.accounts, call.account);
}

/** Whether every call that can pass these filters is inside the limit. */
export function contains(
  limit: Limit | undefined,
  filters: { service?: Limit["services"]; account?: Limit["accounts"] },
): boolean {
  const holds = (list: Limit["services"], labels: Limit["services"]): boolean =>
    !list || (!!labels?.length && labels.every((label) => list.includes(label)));
  return holds(limit?.services, filters.service) && holds(limit?.accounts, filters.account);
}

/** No call has this label, since labels are trimmed. An empty filter would let every call pass. */
export const NO_LABEL = " ";

/** The filters that only calls inside the limit pass. A label outside it then acts as one that was never sent. */
export function narrow(filters: Filters, limit: Limit | undefined): Filters {
  const both = (asked: string[] | undefined, list: string[]): string[] => {
    const kept = asked?.length ? asked.filter((label) => list.includes(label)) : list;
    return kept.length > 0 ? kept : [NO_LABEL];
  };
  return {
    ...filters,
    ...(limit?.services && { service: both(filters.service, limit.services) }),
    ...(limit?.accounts && { account: both(filters.account, limit.accounts) }),
  };
}

/** For what is known of a service as a whole, such as its releases. A limit on accounts leaves none of that. */
export function wholeServices(filters: Filters, limit: Limit | undefined): Filters {
  return narrow(filters, limit?.accounts ? { services: [] } : limit);
}

export function describeLimit({ services, accounts }: Limit): string {
  const named = (noun: string, list: Limit["services"]): string[] =>
    list ? [`${noun}${list.length === 1 ? "" : "s"} ${list.join(", ") || "(none)"}`] : [];
  return [...named("service", services), ...named("account", accounts)].join("; ");
}

/** The group of everyone who uses single sign-on. */
export const EVERYONE = "*";

function union(lists: Limit["services"][]): Limit["services"] {
  return lists.includes(null) ? null : [...new Set(lists.flat() as string[])];
}

/**
 * The limit of someone in these groups. One team's services must not be paired with another team's accounts, so where
 * the groups differ in both, only the accounts that they all allow are left.
 */
export function limitOfGroups(held: readonly string[], all: readonly GroupLimit[]): Limit | undefined {
  const named = all.filter(({ group }) => group !== EVERYONE && held.includes(group));
  const own = named.length > 0 ? named : all.filter(({ group }) => group === EVERYONE);
  if (own.length === 0) return undefined;
  const services = union(own.map((each) => each.services));
  const accounts = union(own.map((each) => each.accounts));
  if (own.every((each) => contains({ services: each.services }, { service: services }))) return { services, accounts };
  const lists = own.flatMap((each) => (each.accounts ? [each.accounts] : []));
  return { services, accounts: lists[0]?.filter((account) => lists.every((list) => list.includes(account))) };
}
