/** What each model does, as Anthropic publishes it. A Mythos goes with its Fable, unless it has a row. */

interface Model {
  /** What a stale block gives when the request sets no behaviour. `by_account`: the 400 on new accounts only. */
  stale: "error" | "by_account" | "unchecked";
  /** The other models that read its thinking. */
  readBy: string[] | "all";
  systemMessages: boolean;
  /** Whether a note between tool calls can come back as a thinking block. */
  swallowsNotes: boolean;
}

const NEWEST: Model = { stale: "error", readBy: [], systemMessages: true, swallowsNotes: true };
const OLDEST: Model = { stale: "unchecked", readBy: "all", systemMessages: false, swallowsNotes: false };
const BOTH_5_6 = ["sonnet-5.6", "opus-5.6"];

const MODELS: Record<string, Model> = {
  "opus-4.8": { ...OLDEST, systemMessages: true },
  "sonnet-5": OLDEST,
  "opus-5": {
    ...OLDEST,
    systemMessages: true,
    readBy: ["fable-5", "fable-5.1", "fable-5.2", "opus-5.5", ...BOTH_5_6],
  },
  "fable-5": { ...NEWEST, stale: "unchecked", readBy: ["fable-5.1", "fable-5.2"] },
  "fable-5.1": { ...NEWEST, stale: "by_account", readBy: ["fable-5.2"] },
  "mythos-5.1": { ...NEWEST, readBy: ["fable-5.2"] },
  "haiku-5.5": { ...NEWEST, stale: "by_account", readBy: ["sonnet-5.5", "opus-5.5", "fable-5.2", ...BOTH_5_6] },
  "sonnet-5.5": { ...NEWEST, stale: "by_account", readBy: ["opus-5.5", "fable-5.2", ...BOTH_5_6] },
  "opus-5.5": { ...NEWEST, stale: "by_account", readBy: ["fable-5.1", "fable-5.2", ...BOTH_5_6] },
  "fable-5.2": { ...NEWEST, readBy: ["opus-5.6"] },
  "sonnet-5.6": { ...NEWEST, readBy: ["opus-5.6"] },
  "opus-5.6": NEWEST,
};

/** Any spelling of a model as its row's name, such as `fable-5.1`. */
export function shortName(name: string): string {
  const [, family, major, minor] = /(haiku|sonnet|opus|fable|mythos)-(\d)(?:[-.]([1-9]))?(?!\d)/.exec(name) ?? [];
  return family ? `${family}-${major}${minor ? `.${minor}` : ""}` : name;
}

export const asFable = (name: string): string => shortName(name).replace("mythos", "fable");

/** A model without a row acts as the oldest do, or from version 5 on as the newest. */
export function modelFacts(name: string): Model {
  const short = shortName(name);
  return MODELS[short] ?? MODELS[asFable(name)] ?? (/^[a-z]+-[5-9](\.\d)?$/.test(short) ? NEWEST : OLDEST);
}

export function canRead(reader: string, maker: string): boolean {
  const { readBy } = modelFacts(maker);
  return asFable(reader) === asFable(maker) || readBy === "all" || readBy.includes(asFable(reader));
}
