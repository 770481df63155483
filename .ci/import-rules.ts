import path from "node:path";

/** What each folder may import. The longest matching folder decides, on both sides. */
const MAY_IMPORT: Record<string, readonly string[]> = {
  sdk: [],
  metrics: [],
  db: ["metrics"],
  ingest: ["auth", "db", "metrics", "sdk", "ingest/diagnosis"],
  "ingest/diagnosis": ["metrics", "sdk"],
  alerts: ["db", "metrics"],
  auth: ["db"],
  components: ["metrics"],
  app: ["sdk", "metrics", "db", "ingest", "ingest/diagnosis", "alerts", "auth", "components"],
  demo: ["sdk", "demo/simulator"],
  "demo/simulator": [],
  cli: ["sdk", "metrics", "db", "ingest", "ingest/diagnosis", "alerts", "auth", "demo", "demo/simulator"],
};

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;

function folderOf(file: string): string | undefined {
  return Object.keys(MAY_IMPORT)
    .filter((folder) => `${file}/`.startsWith(`${folder}/`))
    .sort((a, b) => b.length - a.length)[0];
}

function projectPath(file: string, specifier: string): string | undefined {
  if (specifier.startsWith("@/")) return specifier.slice(2);
  return specifier.startsWith(".") ? path.posix.join(path.posix.dirname(file), specifier) : undefined;
}

export function forbiddenImports(file: string, source: string): string[] {
  const folder = folderOf(file);
  if (!folder) return [];
  return [...source.matchAll(SPECIFIER)].flatMap(([, specifier = ""]) => {
    const target = projectPath(file, specifier);
    // A bare folder follows the SDK's manifest to its last build, which may be stale.
    if (target === "sdk") return [`${file}: import @/sdk/index, not ${specifier}`];
    if (target === undefined || target.endsWith("package.json")) return [];
    const targetFolder = folderOf(target) ?? target;
    const allowed = targetFolder === folder || MAY_IMPORT[folder]?.includes(targetFolder);
    return allowed ? [] : [`${file}: ${folder}/ may not import ${specifier}`];
  });
}
