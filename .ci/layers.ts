const SERVER_SIDE = ["alerts", "auth", "db", "diagnosis", "diagnosis/worker", "domain", "erasure", "ingest", "sdk"];
const SERVER = [...SERVER_SIDE, "api", "demo", "simulator"];

/** The folders of components/ that every page may use. Each other folder there is one page's own. */
export const SHARED_COMPONENTS = [
  "components/access-parts",
  "components/api",
  "components/call-parts",
  "components/cause-parts",
  "components/charts",
  "components/filters",
  "components/metrics",
  "components/ui",
];

/** What a folder of components/ may import. `types-only.grit` limits api/ to its types. */
export const COMPONENTS_MAY_IMPORT = [...SHARED_COMPONENTS, "api", "domain"];

/** What each layer may import besides itself. A file belongs to the innermost layer that holds it. */
export const MAY_IMPORT: Record<string, string[]> = {
  sdk: [],
  domain: [],
  simulator: [],
  db: ["diagnosis", "domain", "sdk"],
  diagnosis: ["domain", "sdk"],
  "diagnosis/worker": ["db", "diagnosis", "domain", "sdk"],
  alerts: ["db", "domain"],
  auth: ["db", "domain"],
  erasure: ["alerts", "db", "domain"],
  ingest: ["auth", "db", "diagnosis", "diagnosis/worker", "domain", "sdk"],
  logs: ["domain", "ingest", "sdk"],
  api: SERVER_SIDE,
  components: COMPONENTS_MAY_IMPORT,
  app: [...SERVER_SIDE, "api", "components"],
  demo: ["sdk", "simulator"],
  server: SERVER,
  cli: [...SERVER, "logs", "server"],
};
