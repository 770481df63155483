import DataLoader from "dataloader";
import { addTo } from "@/domain/grouped";
import { createMessageReader } from "../history/message";
import { type Call, type CallKey, hasRole, type Labels, type Pointer, ROLE } from "./call";
import { Clues } from "./clues";
import type { Head } from "./head";
import type { Position } from "./summary";

/** The stored calls. Each question is asked for a whole batch at once, and may give more calls than it asks for. */
export interface Store {
  at(keys: readonly CallKey[]): Promise<Call[]>;
  /** Those from the time `since` on that have one of these `indexKey`s. */
  listedUnder(keys: readonly number[], since: number): Promise<Call[]>;
  /** The calls whose outlines theirs are differences from. */
  basesOf(calls: readonly Call[]): Promise<Call[]>;
  /** All that these calls' outlines build on, each with its difference. */
  chainsOf(calls: readonly Call[]): Promise<Call[]>;
  since(starts: readonly { lineage: number; time: number }[]): Promise<Call[]>;
  /** Those of a lineage that have a role or a mark for one of the clues. */
  naming(wanted: readonly { lineage: number; clues: number[] }[]): Promise<Call[]>;
  labelsOf(calls: readonly Call[]): Promise<(Labels | undefined)[]>;
  heads(lineages: readonly number[]): Promise<Head[]>;
  /** Called between one call's judging and the next. */
  keepAlive(): Promise<void> | undefined;
}

const none = async (): Promise<never[]> => [];

export const NOTHING_STORED: Store = {
  at: none,
  listedUnder: none,
  basesOf: none,
  chainsOf: none,
  since: none,
  naming: none,
  labelsOf: none,
  heads: none,
  keepAlive: () => undefined,
};

/** Calls that wait for a clue are listed apart, so that a look for its maker never reads them. */
export const indexKey = (clue: number, roles: number): number => 2 * clue + (roles & ROLE.awaited ? 1 : 0);

export function indexKeysOf({ clues }: Call): number[] {
  const keys: number[] = [];
  for (const [clue, roles] of clues) if (!(roles & ROLE.unlisted)) keys.push(indexKey(clue, roles));
  return keys;
}

/** The calls that one batch has met. It asks the store for what many conversations need in one query. */
export class KnownCalls {
  readonly read = createMessageReader();
  /** In the order that they became known. */
  readonly calls: Call[] = [];
  /** The last messages of each new call, which several steps ask for. */
  readonly endings = new Map<Call, Position[]>();
  private readonly byRef = new Map<number, Call>();
  private readonly index = new Map<number, Call[]>();
  private readonly lineages = new Map<number, Call[]>();
  private readonly soughtSince = new Map<number, number>();
  private readonly environments = new Map<string, Clues>();

  private readonly listings = this.batched(async (wanted: readonly { keys: number[]; since: number }[]) => {
    const since = wanted.reduce((earliest, one) => Math.min(earliest, one.since), Infinity);
    const keys = [...new Set(wanted.flatMap(({ keys }) => keys))];
    const calls = await this.store.listedUnder(keys, since);
    for (const key of keys) this.soughtSince.set(key, Math.min(since, this.soughtSince.get(key) ?? since));
    return calls;
  });
  private readonly chains = this.batched((calls: readonly Call[]) => this.store.chainsOf(calls));
  private readonly labels = new DataLoader((calls: readonly Call[]) => this.store.labelsOf(calls));
  private readonly heads = new DataLoader(async (lineages: readonly number[]) => {
    const heads = new Map((await this.store.heads(lineages)).map((head) => [head.id, head]));
    return lineages.map((lineage) => heads.get(lineage));
  });
  readonly loadBase = this.batched((calls: readonly Call[]) => this.store.basesOf(calls));
  readonly loadSince = this.batched((starts: Parameters<Store["since"]>[0]) => this.store.since(starts));
  readonly loadNaming = this.batched((wanted: Parameters<Store["naming"]>[0]) => this.store.naming(wanted));

  constructor(readonly store: Store) {}

  private batched<Wanted>(read: (wanted: readonly Wanted[]) => Promise<Call[]>): (wanted: Wanted) => Promise<void> {
    const loader = new DataLoader(
      async (wanted: readonly Wanted[]) => {
        this.addStored(await read(wanted));
        return wanted.map(() => undefined);
      },
      { cache: false },
    );
    return (wanted) => loader.load(wanted);
  }

  addStored(calls: readonly Call[]): void {
    for (const call of calls) {
      const known = this.byRef.get(call.ref);
      if (known) known.lines.difference ??= call.lines.difference;
      else {
        this.add(call);
        for (const key of indexKeysOf(call)) addTo(this.index, key, call);
        this.place(call, call.lineage);
      }
    }
  }

  add(call: Call): void {
    this.byRef.set(call.ref, call);
    this.calls.push(call);
  }

  get(pointer: Pointer | undefined): Call | undefined {
    return pointer && this.byRef.get(pointer.ref);
  }

  place(call: Call, lineage: number): void {
    call.lineage = lineage;
    addTo(this.lineages, lineage, call);
  }

  /** Every call that has been placed there, of which some may have left since. The list only grows. */
  placedIn(lineage: number): readonly Call[] {
    return this.lineages.get(lineage) ?? [];
  }

  setRoles(call: Call, clue: number, roles: number): void {
    call.clues.set(clue, roles);
    if (!(roles & ROLE.unlisted)) addTo(this.index, indexKey(clue, roles), call);
  }

  /** The known calls that the index lists in this role. `seek` first. */
  listed(clue: number, role: number): Call[] {
    const calls = this.index.get(indexKey(clue, role)) ?? [];
    return calls.filter((call) => hasRole(call, clue, role) && !hasRole(call, clue, ROLE.unlisted));
  }

  /** Reads the stored calls that are listed under these keys, from the time `since` on. */
  seek(keys: readonly number[], since: number): Promise<void> | undefined {
    const unread = keys.filter((key) => (this.soughtSince.get(key) ?? Infinity) > since);
    return unread.length > 0 ? this.listings({ keys: unread, since }) : undefined;
  }

  /** Reads this call's difference, and all that it builds on. */
  loadChain(call: Call): Promise<void> {
    return this.chains(call);
  }

  /** Undefined once the call itself has expired. */
  async labelsOf(call: Call): Promise<Labels | undefined> {
    call.labels ??= await this.labels.load(call);
    return call.labels;
  }

  /** As it is stored. */
  headOf(lineage: number): Promise<Head | undefined> {
    return this.heads.load(lineage);
  }

  cluesOf({ source: { environment } }: Pick<Call, "source">): Clues {
    const clues = this.environments.get(environment) ?? new Clues(environment);
    this.environments.set(environment, clues);
    return clues;
  }
}
