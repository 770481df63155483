/** Which earlier outline a call's outline builds on. docs/outline.md gives the rules. */

import { asObject } from "../json";
import { diffOutline, historyOf, patchOutline } from "./delta";
import { type Delta, OUTLINE_VERSION, type Outline, type OutlineDelta } from "./format";

/** Some 1,300 conversations at turn 200. */
const MAX_CHARS = 24 * 1024 * 1024;
const OVERHEAD_CHARS = 1024;
const IDLE_MS = 15 * 60 * 1000;
/** A request rarely adds more messages than this to the one before it. */
const NEWEST_MESSAGES = 8;
const LONGEST_CHAIN = 64;

/**
 * The means to write an outline whole, in case the server lacks its base. In an outage, a conversation's queued
 * outlines form a chain, of which only the two ends are held whole.
 */
export class Link {
  private delta: string | undefined;
  private depth = 0;
  private isQueued = true;

  constructor(
    private whole: string | undefined,
    public base: Link | undefined,
  ) {}

  /** For an outline that is a base or has been answered for. */
  wholeJson(): string {
    const deltas: string[] = [];
    let link: Link = this;
    for (; link.whole === undefined; link = link.base as Link) deltas.push(link.delta as string);
    if (link === this) return link.whole;
    const patch = (base: Outline, delta: string): Outline => patchOutline(JSON.parse(delta), base);
    return JSON.stringify(deltas.reduceRight(patch, JSON.parse(link.whole)));
  }

  /** No new outline will build on this one. While it is queued, the queue has its text. */
  retire(): void {
    if (this.isQueued) this.whole = undefined;
  }

  /** Takes the text that was queued. Call it in the queue's order. */
  answered(sent: string): void {
    if (!this.isQueued) return;
    if (!this.base) this.whole = sent;
    if (this.base && this.whole === undefined) {
      this.delta = sent;
      this.depth = this.base.depth + 1;
      if (this.depth >= LONGEST_CHAIN) this.whole = this.wholeJson();
    }
    this.isQueued = false;
    if (this.whole !== undefined) this.cut();
  }

  /** The outline will never be sent. All that were queued after it must be given up too. */
  cut(): void {
    [this.base, this.delta, this.depth, this.isQueued] = [undefined, undefined, 0, false];
  }
}

interface Base {
  name: OutlineDelta["base"];
  link: Link;
  keys: string[];
  chars: number;
  addedAt: number;
}

interface Choice {
  base: Base;
  delta: OutlineDelta;
  copied: number;
  /** The call carries on the base's conversation, and is not a fork of it. */
  replacesBase: boolean;
}

function isLines(value: unknown): boolean {
  return Array.isArray(value) && value.every((line) => typeof line === "string");
}

/** An imported event brings an outline of its own, which may be anything. The API holds a thread's history. */
function canShorten(value: unknown): value is Outline {
  const { version, system, tools, messages, notes = [], response = "", previous_message_id } = asObject(value);
  const isWhole = version === OUTLINE_VERSION && [system, tools, messages, notes, [response]].every(isLines);
  return isWhole && previous_message_id === undefined;
}

/** The server must be able to read a base's name, even if it refuses that event. */
const isId = (id: unknown): id is string => typeof id === "string" && /^[!-~]{1,200}$/.test(id);
const isTime = (time: unknown): time is string => typeof time === "string" && new Date(time).toJSON() === time;

const openingOf = (history: string[]): string => history.slice(0, 2).join("\n");

const copiedBy = (delta: Delta): number => delta.reduce((sum, part) => sum + (Array.isArray(part) ? part[1] : 0), 0);

/** The newest outline of each recent conversation. */
export class Bases {
  /** Oldest first. */
  private readonly bases = new Set<Base>();
  /** By a history's last two lines, and by its opening. */
  private readonly byKey = new Map<string, Base>();
  private chars = 0;

  /** What to send in place of the event's outline. The events must then be sent in this order. */
  shorten(event: object): { sent: unknown; link?: Link } {
    const { id, time, outline } = asObject(event);
    if (!isId(id) || !isTime(time) || !canShorten(outline)) return { sent: outline };
    const whole = { ...outline, tag: outline.tag ?? crypto.randomUUID().slice(-11) };
    const choice = this.choose(whole);
    const json = JSON.stringify(whole);
    const link = new Link(json, choice?.base.link);
    if (choice?.replacesBase) this.forget(choice.base);
    const history = historyOf(whole);
    const keys = [openingOf(history), ...history.slice(-2)];
    const name = { id, time, tag: whole.tag };
    this.add({ name, link, keys, chars: json.length + OVERHEAD_CHARS, addedAt: performance.now() });
    return { sent: choice?.delta ?? whole, link };
  }

  private choose(outline: Outline & { tag: string }): Choice | undefined {
    const { messages } = outline;
    const continued = messages.slice(-NEWEST_MESSAGES).map((line) => this.byKey.get(line));
    let best: Choice | undefined;
    for (const base of new Set([...continued.toReversed(), this.byKey.get(openingOf(messages))])) {
      if (!base) continue;
      const known: Outline = JSON.parse(base.link.wholeJson());
      const delta = diffOutline(outline, known, base.name);
      const copied = copiedBy(delta.messages);
      if (copied <= (best?.copied ?? 0)) continue;
      best = { base, delta, copied, replacesBase: continued.includes(base) && copied * 2 > known.messages.length };
    }
    return best;
  }

  private add(base: Base): void {
    this.bases.add(base);
    this.chars += base.chars;
    for (const key of base.keys) this.byKey.set(key, base);
    for (const oldest of this.bases) {
      if (this.chars <= MAX_CHARS && oldest.addedAt > base.addedAt - IDLE_MS) break;
      this.forget(oldest);
    }
  }

  private forget(base: Base): void {
    this.bases.delete(base);
    this.chars -= base.chars;
    for (const key of base.keys) if (this.byKey.get(key) === base) this.byKey.delete(key);
    base.link.retire();
  }
}
