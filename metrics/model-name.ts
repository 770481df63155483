const CLAUDE_NAME = /(?:^|\/|(?:^|[./])anthropic\.)(claude-[^/]+)$/;
/** A context size, a Vertex date, or a platform's or gateway's variant. */
const QUALIFIER = /[[@:].*$/;
const VERSION = /(?<!^claude)(?:-latest|-\d{8}|-\d{4}-\d\d-\d\d|-v\d+)+$/;

/** Folds every platform's spelling of a Claude model into one name. Other names stay as sent. */
export function foldModelName(name: string): string {
  const claude = CLAUDE_NAME.exec(name.toLowerCase())?.[1];
  return claude ? claude.replace(QUALIFIER, "").replace(VERSION, "").replaceAll(".", "-") : name;
}
