import { CAUSE_DESCRIPTIONS, type Cause } from "../causes/causes";
import type { Framework, Language } from "./framework";
import { FRAMEWORK_IDS, FRAMEWORKS, type FrameworkId } from "./frameworks";
import { BETTER_FIXES, EXAMPLES } from "./sdk-fixes";
import type { Situation } from "./situation";

export interface Fix {
  framework: FrameworkId;
  /** Names from the API are between backticks. */
  text: string;
  code: string;
  language: Language;
  /** The package and version in which the tests run the code. */
  written_for: string;
}

/** The hooks also report these, which have no fixes of their own. */
const NEAREST = new Map<string | undefined, FrameworkId>([
  ["@ai-sdk/anthropic", "ai-sdk"],
  ["botocore", "python"],
  ["langchain-anthropic", "python"],
  ["openai-agents", "python"],
  ["pydantic-ai-slim", "python"],
  ["strands-agents", "python"],
]);

const LEAVES_THINKING_OUT: readonly Cause[] = ["thinking_stripped", "predecessor_missing"];
const LEFT_OUT_STAYS_OUT =
  "Do this for new conversations only: putting thinking back into a running one can break it again.";

function frameworkOf({ framework }: Situation): FrameworkId {
  const own = FRAMEWORK_IDS.find((id) => FRAMEWORKS[id].name === framework?.name);
  return own ?? NEAREST.get(framework?.name) ?? "typescript";
}

/** The lasting fix, for the framework that made the call unless another is picked. */
export function fixFor(cause: Cause, situation: Situation = {}, framework = frameworkOf(situation)): Fix {
  const { language, fixes }: Framework = FRAMEWORKS[framework];
  const own = fixes.filter(({ causes }) => causes.includes(cause));
  // A framework may not pass a newer feature on, so only the SDKs themselves are offered one.
  const features = framework === language ? situation.features : undefined;
  const better = BETTER_FIXES.find(({ causes, needs }) => causes.includes(cause) && features?.includes(needs));
  const sentences = own.length > 0 ? own.map(({ text }) => text) : [CAUSE_DESCRIPTIONS[cause].fix, better?.text];
  const { name, version } = FRAMEWORKS[own[0]?.code ? framework : language];
  return {
    framework,
    text: [...sentences, LEAVES_THINKING_OUT.includes(cause) && LEFT_OUT_STAYS_OUT].filter(Boolean).join(" "),
    code: own[0]?.code ?? (better?.example ?? EXAMPLES[cause])[language],
    language,
    written_for: `${name} ${version}`,
  };
}
