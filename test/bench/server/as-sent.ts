import { grouped } from "@/domain/grouped";
import { Bases } from "@/sdk/outline/bases";

/** Gives each event the outline that one process's hook would send for it. They must arrive in this order. */
export function createShortener() {
  const bases = new Bases();
  return (event: any) => ({ ...event, outline: bases.shorten(event).sent });
}

/** Divides the conversations among so many processes, and gives what each would send. */
export function asHooksSend(events: any[], processes: number) {
  const conversations = [...grouped(events, ({ conversation }) => conversation).values()];
  return Array.from({ length: processes }, (_, process) =>
    conversations
      .filter((_, at) => at % processes === process)
      .flat()
      .map(createShortener()),
  );
}
