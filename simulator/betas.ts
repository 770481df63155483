import { Refusal } from "./errors";
import { PLATFORMS } from "./platforms";
import type { Settings } from "./settings";
import { type MessageRequest, REPORTING_BETA, type Thinking, UPDATES_BETA } from "./wire";

function checkBlockBinding({ type, block_binding }: Thinking, betas: string[], { platform }: Settings): void {
  if (!block_binding) return;
  const path = `thinking.${type}.block_binding`;
  if (!betas.includes(REPORTING_BETA) || type === "disabled" || type === "between_tools") {
    throw new Refusal(`${path}: Extra inputs are not permitted`);
  }
  const spellings = ["prefix_mismatch_behavior", ...(PLATFORMS[platform].bedrock ? ["mismatch_behavior"] : [])];
  const fields = Object.entries(block_binding).filter(([, value]) => value !== null);
  for (const [index, [name, value]] of fields.entries()) {
    if (index > 0 || !spellings.includes(name)) throw new Refusal(`${path}.${name}: Extra inputs are not permitted`);
    if (value !== "error" && value !== "drop_block") {
      throw new Refusal(`${path}.${name}: Input should be 'error' or 'drop_block'`);
    }
  }
}

/** The betas that reach the model. */
export function acceptBetas(sent: string[], { thinking }: MessageRequest, settings: Settings): string[] {
  const { bedrock, lacksBetas } = PLATFORMS[settings.platform];
  const refused = sent.find(
    (beta) => lacksBetas.includes(beta) || (beta === REPORTING_BETA && settings.beta === "refused"),
  );
  if (refused) {
    const message = `Unexpected value(s) \`${refused}\` for the \`anthropic-beta\` header.`;
    throw new Refusal(bedrock || settings.errorStyle === "flat" ? "invalid beta flag" : message);
  }
  const betas = sent.filter((beta) => settings.beta !== "stripped" || beta !== REPORTING_BETA);
  if (thinking) checkBlockBinding(thinking, betas, settings);
  if (thinking?.display === "updates" && !betas.includes(UPDATES_BETA)) {
    throw new Refusal(`thinking.${thinking.type}.display: Input should be 'summarized' or 'omitted'`);
  }
  return betas;
}
