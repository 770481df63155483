/** What one release of a service did in a conversation, by which releases are judged and named. */
import {
  type CausePlace,
  type ConversationCall,
  findOrAdd,
  hasPrefixMismatch,
  hasThought,
  isRefused,
  isSameCause,
  type Source,
} from "./call";

export interface ReleasePart extends Pick<Source, "environment" | "service" | "release"> {
  /** The service's first call in the conversation was on this release. */
  began?: true;
  /** It made two of the service's calls in a row, so a fault of its own could show. */
  continued?: true;
  /** The same, or it took the conversation over, with an outline: so a recurring finding could show. */
  diagnosed?: true;
  /** The causes of its recurring findings. */
  causes: CausePlace[];
  /** It got a 400 over its thinking that no deploy explains. */
  refused?: true;
  /** The API reported a prefix mismatch that no deploy explains, on a call without an outline. */
  mismatched?: true;
  /** It broke with a deploy. */
  spanning?: true;
  thought?: true;
  /** It left thinking out, and has never sent any back. */
  stripping?: boolean;
}

/** Where a call stands among its service's calls in the conversation. */
export interface Place {
  /** The release of the call before it. */
  previous?: string;
  /** Whether every call so far was on this call's release. */
  onFirstRelease: boolean;
}

/** The errors that come from how a request is set up, and not from its history. */
function hasSetupError({ counts }: ConversationCall): boolean {
  return Boolean(counts.beta_stripped_error_calls || counts.beta_refused_error_calls || counts.thread_error_calls);
}

export function addToRelease(part: ReleasePart, call: ConversationCall, { previous, onFirstRelease }: Place): void {
  const { link, finding } = call;
  if (previous === undefined) part.began = true;
  if (previous === part.release) part.continued = true;
  if (link?.parentRef !== undefined && (previous ?? part.release) === part.release) part.diagnosed = true;
  if (hasThought(call)) part.thought = true;
  if (link?.sentThinking) part.stripping = false;
  else if (finding?.strippedBlocks) part.stripping ??= true;

  if (hasSetupError(call)) part.refused = true;
  else if (finding?.oneTime) part.spanning = true;
  else if (finding) {
    const { cause, path } = finding;
    findOrAdd(
      part.causes,
      (known) => isSameCause(known, finding),
      () => ({ cause, path }),
    );
    if (isRefused(call)) part.refused = true;
  } else if (!link && (isRefused(call) || hasPrefixMismatch(call))) {
    // With only the API's word, a fault that follows a visit to another release may be that deploy's.
    if (onFirstRelease) part[isRefused(call) ? "refused" : "mismatched"] = true;
    else part.spanning = true;
  }
}
