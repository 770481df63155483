import type { Call } from "@/diagnosis/calls/call";
import type { Head } from "@/diagnosis/calls/head";
import type { Diagnosed, Diagnosis } from "@/diagnosis/diagnose";
import type { Executor } from "../client";
import { moveFindings, renameFindings, saveFindings, withdrawFindings } from "./findings";
import { deleteHeads, saveHeads } from "./lineages";
import { insertOutlines, updateOutlines } from "./outlines";

const callsIn = (diagnosed: Diagnosed[]): Call[] => diagnosed.map(({ call }) => call);

/** Run it under the diagnosis lock. `keepsFinding` tells the calls that an earlier release has judged. */
export async function saveDiagnosis(
  tx: Executor,
  { diagnosed, lineages }: Diagnosis,
  batch: number,
  keepsFinding: (call: Call) => boolean = () => false,
): Promise<void> {
  const stored = diagnosed.filter(({ storedIn }) => storedIn !== undefined);
  await insertOutlines(tx, callsIn(diagnosed.filter(({ storedIn }) => storedIn === undefined)));
  await updateOutlines(tx, callsIn(stored));

  const heads = new Map(lineages.flatMap(({ id, after }): [number, Head][] => (after ? [[id, after]] : [])));
  await saveHeads(tx, [...heads.values()], batch);
  await deleteHeads(
    tx,
    lineages.filter(({ after }) => !after).map(({ id }) => id),
  );

  const headOf = ({ lineage }: Call): Head => heads.get(lineage) as Head;
  const findings = diagnosed.flatMap(({ call, finding }) => (finding && !keepsFinding(call) ? finding : []));
  await saveFindings(tx, findings, headOf);
  await withdrawFindings(tx, callsIn(stored.filter(({ finding }) => !finding)));
  await moveFindings(tx, callsIn(diagnosed).filter(keepsFinding), headOf);
  for (const { before, after } of lineages) if (before && after) await renameFindings(tx, before, after);
}
