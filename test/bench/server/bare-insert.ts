/** The baseline for small senders: one `INSERT` a request, on bare `node:http`. */
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import postgres from "postgres";

const sql = postgres(process.argv[2] as string, { max: 32 });

const server = createServer(async (request, response) => {
  const [event] = ((await json(request)) as any).events;
  await sql`insert into calls (id, time, source_id, settings_id, status, account, conversation, request_id, content)
    values (${event.id}, ${event.time}, 0, 0, 200, ${event.account}, ${event.conversation}, ${event.request_id}, ${sql.json(event.content)})`;
  response.end('{"rejected":[]}');
});
server.listen(0, "127.0.0.1", () => process.send?.(server.address()));
