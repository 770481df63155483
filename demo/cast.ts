/** The demo's story: who calls the API, and what each release gets wrong. Every company is fictional. */

import { type Agent, DAY, HOUR, MINUTE } from "./agent";
import * as habits from "./habits";

const { sometimes } = habits;

/** Largest first. */
const ACCOUNTS = [
  "alder-freight",
  "bluefin-labs",
  "copperline-bank",
  "driftwood-hotels",
  "emberly-health",
  "fernhill-legal",
  "granite-mutual",
  "halcyon-air",
  "ironbark-energy",
  "juniper-retail",
  "kestrel-games",
  "larkspur-media",
];

const DROP_STALE_BLOCKS = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
const PRODUCTION = { environment: "production", accounts: ACCOUNTS } as const;

const support: Agent = {
  ...PRODUCTION,
  service: "support-agent",
  conversationsPerDay: 30,
  model: "claude-opus-5-5",
  thinking: DROP_STALE_BLOCKS,
  tools: ["find_order", "search_help_centre", "issue_refund"],
  notes: 0.08,
  titles: true,
  releases: [
    { name: "1.3.0" },
    { name: "1.3.1", age: 10 * DAY + 5 * HOUR },
    { name: "1.4.0", age: 5 * DAY + 3 * HOUR, habits: [habits.datesThePrompt] },
    { name: "1.4.1", age: 3 * DAY + 1 * HOUR, rollout: 12 * HOUR },
  ],
};

const longThreadsLoseTheirStart = sometimes(0.06, habits.keepsAWindow, 0.94);

const research: Agent = {
  ...PRODUCTION,
  service: "research-agent",
  conversationsPerDay: 18,
  model: "claude-fable-5-2",
  thinking: { ...DROP_STALE_BLOCKS, display: "updates" },
  tools: ["search_web", "read_page", "save_note"],
  notes: 0.3,
  releases: [
    { name: "3.1.0", habits: [longThreadsLoseTheirStart] },
    {
      name: "3.2.0",
      age: 20 * MINUTE,
      habits: [longThreadsLoseTheirStart, sometimes(0.9, habits.clearsToolResults)],
      surge: 4,
    },
  ],
};

const codeReview: Agent = {
  ...PRODUCTION,
  service: "code-review",
  conversationsPerDay: 14,
  accounts: ["bluefin-labs", "kestrel-games", "copperline-bank", "ironbark-energy"],
  model: "claude-fable-5-1",
  tools: ["read_file", "run_tests", "post_comment", "ask_user"],
  notes: 0.4,
  interjections: 0.3,
  longTasks: 0.1,
  releases: [
    { name: "2.0.4" },
    { name: "2.0.5", age: 9 * DAY, habits: [habits.countsTurnsInATool] },
    { name: "2.0.4", age: 8 * DAY },
    { name: "2.1.0", age: 2 * DAY, habits: [sometimes(0.5, habits.showsUpdates)] },
  ],
};

const router: Agent = {
  ...PRODUCTION,
  service: "chat-router",
  conversationsPerDay: 13,
  model: "claude-opus-5-5",
  tools: ["search_documents"],
  heir: {
    service: "escalation-agent",
    release: "1.2.0",
    turn: 4,
    habits: [habits.promptsWith("You handle escalations.")],
  },
  releases: [
    { name: "5.0.2", habits: [sometimes(0.2, habits.downgradesTo("claude-haiku-5-5"))] },
    { name: "5.1.0", age: 8 * DAY, habits: [sometimes(0.6, habits.downgradesTo("claude-haiku-5-5"))] },
  ],
};

const sales: Agent = {
  ...PRODUCTION,
  service: "sales-assistant",
  conversationsPerDay: 8,
  accounts: ["driftwood-hotels", "juniper-retail", "halcyon-air", "larkspur-media"],
  model: "claude-fable-5-1",
  tools: ["find_contact", "check_stock"],
  notes: 0.35,
  releases: [{ name: "0.9.0", habits: [sometimes(0.2, habits.unlocksTool("send_quote"))] }],
};

const billing: Agent = {
  ...PRODUCTION,
  service: "billing-agent",
  conversationsPerDay: 8,
  accounts: ["copperline-bank", "granite-mutual"],
  behindGateway: true,
  model: "claude-sonnet-5-5",
  tools: ["find_invoice", "explain_charge"],
  releases: [{ name: "7.2.0", habits: [sometimes(0.3, habits.summarisesTheStart)] }],
};

const claims: Agent = {
  ...PRODUCTION,
  service: "claims-reader",
  conversationsPerDay: 8,
  accounts: ["granite-mutual", "emberly-health", "fernhill-legal"],
  model: "claude-opus-5",
  tools: ["find_policy", "file_claim"],
  attachment: { type: "image", source: { type: "url", url: "https://files.example/claim.png" } },
  heir: { service: "claims-approver", release: "2.3.0", turn: 3 },
  releases: [
    { name: "1.0.6", habits: [sometimes(0.5, habits.dropsOldMedia), sometimes(0.1, habits.stripsOldThinking, 0.5)] },
  ],
};

const onboarding: Agent = {
  ...PRODUCTION,
  service: "onboarding-agent",
  conversationsPerDay: 11,
  model: "claude-sonnet-5-6",
  tools: ["create_workspace", "invite_user"],
  recovers: 0.25,
  rescueAge: 22 * HOUR,
  titles: true,
  releases: [
    { name: "0.6.0" },
    {
      name: "0.7.0",
      age: 6 * DAY,
      habits: [
        sometimes(0.5, habits.remindsOnce),
        sometimes(0.1, habits.damagesSignatures, 0.5),
        sometimes(0.1, habits.rebuildsLastTurn, 0.6),
      ],
    },
    { name: "0.7.1", age: 14 * HOUR },
  ],
};

const triage: Agent = {
  ...PRODUCTION,
  service: "ticket-triage",
  conversationsPerDay: 6,
  model: "claude-haiku-5-5",
  tools: ["find_duplicates", "assign_ticket"],
  releases: [{ name: "4.4.0" }],
};

/** Enough conversations for the gate to decide on a bad release, at whatever hour the demo starts. */
const TRIALS_PER_MINUTE = (40 * MINUTE) / DAY;

/** The same agent, with each release a day early, so that a bad one shows there before it reaches customers. */
function onStaging(agent: Agent): Agent {
  const [first, ...later] = agent.releases;
  const early = later.map(({ name, age = 0, habits }) => ({
    name,
    age: age + DAY,
    habits,
    surge: habits && TRIALS_PER_MINUTE,
  }));
  return { ...agent, environment: "staging", conversationsPerDay: 10, accounts: ["qa"], releases: [first, ...early] };
}

export const AGENTS = [
  ...[support, research, codeReview, router, sales, billing, claims, onboarding, triage],
  ...[support, research].map(onStaging),
];
