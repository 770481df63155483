import { z } from "zod";
import type { AddressGuard } from "@/alerts/channels/address-guard";
import { kindOf } from "@/alerts/channels/kinds";
import { changeChannel, createChannel, removeChannel, requireChannel } from "@/alerts/channels/manage";
import { changeRule, createRule, definitionOf, removeRule } from "@/alerts/rules/manage";
import { withAlertSetupLocked } from "@/db/alerts/channels";
import { listRules, lockRule } from "@/db/alerts/rules";
import type { Executor } from "@/db/client";
import { differences, type Fields } from "@/domain/access/differences";
import { type Channel, channelSchema } from "@/domain/alerts/channel";
import { distinctList, mergeChanges, nameSchema, type Rule, ruleSchema } from "@/domain/alerts/rule";
import { type Application, type Change, describeIssue, type Entry, type Outcome } from "@/domain/config/document";
import { matchNames, type Named, nameInFile } from "@/domain/config/names";
import { REFERENCE_FIELDS, variableOf } from "@/domain/config/references";
import { ApiError } from "@/domain/errors";
import { channelNames, type NamedChannel, namedChannels } from "./export";

interface Run extends Outcome {
  tx: Executor;
  guard: AddressGuard;
}

/** Puts the entry's path before a refusal, from which the command finds its line. */
async function at(path: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof z.ZodError || error instanceof ApiError)) throw error;
    const problem = error instanceof z.ZodError ? describeIssue(error) : error.message;
    throw new ApiError(400, "invalid_request", `${path}${/^\S+: /.test(problem) ? "." : ": "}${problem}`);
  }
}

/** Changes that return every field which the entry leaves out to its default. */
function replacing(old: object, entry: Fields): Fields {
  return { ...Object.fromEntries(Object.keys(old).map((field) => [field, null])), ...entry };
}

function record(run: Run, kind: Change["kind"], name: string, old: object | undefined, now: object): void {
  const fields = differences(old, now, REFERENCE_FIELDS).filter((line) => !line.startsWith("name:"));
  if (fields.length > 0) run.changes.push({ action: old ? "change" : "create", kind, name, fields });
}

function channelFields({ settings, secret }: Channel): object {
  return { ...settings, secret: kindOf(settings).signed ? secret : undefined };
}

async function applyChannel(run: Run, entry: Entry, old?: NamedChannel): Promise<void> {
  const { tx, guard } = run;
  const given = replacing(old?.settings ?? {}, { ...entry, name: old?.name ?? entry.name });
  for (const field of REFERENCE_FIELDS) {
    const variable = variableOf(given[field]);
    if (!variable) continue;
    if (!old || !(field in channelFields(old)))
      throw new ApiError(400, "invalid_request", `${field}: ${variable} is not set`);
    delete given[field];
    run.notes.push(`${variable} is not set, so channel "${entry.name}" keeps its stored ${field}.`);
  }
  const { secret, ...settings } = given;
  const { id, type } = old
    ? await changeChannel(tx, old.id, given, guard)
    : await createChannel(tx, channelSchema.parse(mergeChanges({}, settings)), guard, secret);
  if (!old && kindOf({ type }).signed && !secret) {
    run.notes.push(
      `Channel "${entry.name}" signs with a secret that is not shown. To check signatures, give it a \`secret\`.`,
    );
  }
  record(run, "channel", entry.name, old && channelFields(old), channelFields(await requireChannel(tx, id)));
}

const listedChannels = z.object({ channels: distinctList(nameSchema).nullish() });

async function applyRule(run: Run, entry: Entry, channels: NamedChannel[], old?: Rule): Promise<void> {
  const names = listedChannels.parse(entry).channels ?? [];
  const ids = matchNames(names, channels).map((channel, index) => {
    if (channel) return channel.id;
    throw new ApiError(400, "invalid_request", `channels.${index}: no channel is named "${names[index]}"`);
  });
  const definition = ruleSchema.parse(mergeChanges(entry, { name: old?.name ?? entry.name, channels: ids }));
  const before = old && definitionOf(old);
  if (old) await changeRule(run.tx, old.id, replacing(definitionOf(old), definition));
  else await createRule(run.tx, definition);
  const shown = (rule: typeof definition): object => ({ ...rule, channels: channelNames(rule.channels, channels) });
  record(run, "rule", entry.name, before && shown(before), shown(definition));
}

/** Applies one list, and gives what is stored but not listed. A list that the file does not have is left alone. */
async function applyList<Stored extends Named>(
  path: string,
  entries: Entry[] | null | undefined,
  stored: Stored[],
  apply: (entry: Entry, old?: Stored) => Promise<void>,
): Promise<Named[]> {
  if (!entries) return [];
  const matches = matchNames(
    entries.map(({ name }) => name),
    stored,
  );
  for (const [index, entry] of entries.entries()) await at(`${path}.${index}`, () => apply(entry, matches[index]));
  return stored.filter((one) => !matches.includes(one)).map((one) => ({ id: one.id, name: nameInFile(one, stored) }));
}

/** Makes the stored rules and channels match, in one transaction. */
export function applyConfig(db: Executor, config: Application, guard: AddressGuard): Promise<Outcome> {
  return withAlertSetupLocked(db, async (tx) => {
    const run: Run = { tx, guard, changes: [], notes: [] };
    const rules = await listRules(tx);
    // All before any change, or closing one rule's alerts could deadlock with the evaluation of another.
    for (const { id } of rules) await lockRule(tx, id);

    const spareChannels = await applyList("channels", config.channels, await namedChannels(tx), (entry, old) =>
      applyChannel(run, entry, old),
    );
    const channels = await namedChannels(tx);
    const spareRules = await applyList("rules", config.rules, rules, (entry, old) =>
      applyRule(run, entry, channels, old),
    );

    for (const [kind, spare, remove] of [
      ["rule", spareRules, removeRule],
      ["channel", spareChannels, removeChannel],
    ] as const) {
      for (const { id, name } of spare) {
        if (config.prune) {
          await at(`${kind}s`, () => remove(tx, id));
          run.changes.push({ action: "delete", kind, name, fields: [] });
        } else run.notes.push(`The ${kind} "${name}" is not in the file. It stays, unless you prune.`);
      }
    }
    return { changes: run.changes, notes: run.notes };
  });
}

class Planned extends Error {
  constructor(readonly outcome: Outcome) {
    super("A dry run is always rolled back");
  }
}

/** Applies and rolls back, so that a dry run meets every check that the real one will. */
export function planConfig(db: Executor, config: Application, guard: AddressGuard): Promise<Outcome> {
  return db
    .transaction(async (tx): Promise<never> => {
      throw new Planned(await applyConfig(tx, config, guard));
    })
    .catch((error) => {
      if (error instanceof Planned) return error.outcome;
      throw error;
    });
}
