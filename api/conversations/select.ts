import { sql } from "drizzle-orm";
import { conversationsOf } from "@/alerts/incidents/figures";
import { readSeen } from "@/alerts/incidents/read";
import type { Executor } from "@/db/client";
import { among } from "@/db/conversations/keys";
import { listSelected, type Selection, selectConversations } from "@/db/conversations/list-conversations";
import { isInReleaseCount } from "@/db/releases/side";
import { wholeServices } from "@/domain/access/limit";
import type { ConversationList } from "@/domain/conversations/conversation";
import type { ConversationsQuery } from "@/domain/conversations/query";

/** The conversations that a query asks for. An incident's and a release's are chosen by the code that counts them. */
export async function select(db: Executor, query: ConversationsQuery): Promise<Selection> {
  const { incident, releaseCount, cause, path, within } = query;
  if (incident) {
    const now = Date.now();
    const ids = await conversationsOf(db, await readSeen(db, incident, now, within), now);
    return selectConversations(db, query, among("id", ids));
  }
  if (!releaseCount) return selectConversations(db, query);
  const {
    environment: [environment] = [],
    service: [service] = [],
    release: [release] = [],
  } = wholeServices(query.filters, within);
  const key = environment && service && release ? { environment, service, release } : undefined;
  const counted = key ? await isInReleaseCount(db, key, releaseCount, { cause, path }) : sql`false`;
  return selectConversations(db, { ...query, cause: undefined, path: undefined }, counted);
}

export async function listConversations(db: Executor, query: ConversationsQuery): Promise<ConversationList> {
  return listSelected(db, await select(db, query));
}
