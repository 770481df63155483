import type { Block, MessageRequest } from "@/simulator";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Where a conversation stands when it makes a call. */
export interface Moment {
  time: number;
  /** How many times the user has spoken, from 1. */
  turn: number;
  /** In [0, 1), fixed for the conversation. It decides whether a habit that only some conversations have applies. */
  luck: number;
}

/** Something that an application does to each request on its way out. It leaves the stored history alone. */
export type Habit = (request: MessageRequest, moment: Moment) => MessageRequest;

export interface Release {
  name: string;
  /** How long before the demo's start it shipped. The first release has always been there. */
  age?: number;
  /** For how long instances of the release before it go on serving, ever fewer of them. */
  rollout?: number;
  habits?: Habit[];
  /** New conversations a minute, in place of the agent's daily cycle. */
  surge?: number;
}

/** Another service, which goes on with a conversation's history. */
export interface Heir {
  service: string;
  release: string;
  /** The user's turn from which it answers. */
  turn: number;
  habits?: Habit[];
}

export interface Agent {
  service: string;
  environment: "production" | "staging";
  conversationsPerDay: number;
  accounts: readonly string[];
  model: string;
  thinking?: MessageRequest["thinking"];
  tools: string[];
  /** Oldest first. A name that comes again is a rollback. */
  releases: [Release, ...Release[]];
  /** The share of tool calls with a note before them, which newer models swallow. */
  notes?: number;
  attachment?: Block;
  /** Whether its calls pass through a gateway that strips the reporting beta. */
  behindGateway?: boolean;
  /** The share of conversations that answer a binding 400 by removing their thinking. The rest stay stuck. */
  recovers?: number;
  /** How long before the demo's start rescue was turned on. Users who got stuck shortly before then try again. */
  rescueAge?: number;
  /** The share of tool results that the user interrupts with a message. */
  interjections?: number;
  /** The share of conversations whose first question takes many tool calls. */
  longTasks?: number;
  /** Whether a small model gives each conversation a title at its end, under the same label. */
  titles?: boolean;
  heir?: Heir;
}

/** The release that serves a call. `instance`, in [0, 1), decides during a rollout: the lower, the sooner updated. */
export function releaseAt({ releases }: Agent, age: number, instance = 0): Release {
  return (
    releases.findLast((release) => age <= (release.age ?? Infinity) - instance * (release.rollout ?? 0)) ?? releases[0]
  );
}
