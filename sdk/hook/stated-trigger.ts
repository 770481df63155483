import type { CallEvent, Trigger } from "../event";

/** A trigger given to `withLabels`. One interjection must not count again on each turn of the tool loop that follows. */
export class StatedTrigger {
  private inToolLoop = false;

  constructor(private readonly trigger: Trigger) {}

  /** Takes the scope's events in order, each with the trigger that its request shows. */
  triggerFor({ trigger: shown, content }: CallEvent): Trigger | undefined {
    if (this.trigger === "helper") return this.trigger;
    if (this.inToolLoop && shown !== "user") return shown;
    this.inToolLoop ||= content?.some(({ type }) => type.endsWith("tool_use")) ?? false;
    return this.trigger;
  }
}
