import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
// @ts-expect-error: the package has no types
import { SMTPServer } from "smtp-server";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  body: any;
  status: number;
}

/** An HTTP server on loopback. It answers with `answers` in turn, and with 200 once they run out. */
export async function startReceiver() {
  const requests: Received[] = [];
  const answers: { status: number; headers?: Record<string, string> }[] = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const { status, headers } = answers.shift() ?? { status: 200 };
    requests.push({ path: request.url ?? "", headers: request.headers, text, body: JSON.parse(text), status });
    response.writeHead(status, headers).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    requests,
    answers,
    close: () => void server.close().closeAllConnections(),
  };
}

export async function startMailServer(options: object = {}) {
  const mails: { to: string[]; headers: string; text: string }[] = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    async onData(stream: any, session: any, done: () => void) {
      const [headers = "", ...body] = Buffer.concat(await stream.toArray())
        .toString()
        .split("\r\n\r\n");
      const text = body.join("\r\n\r\n").replaceAll("=\r\n", "").replaceAll("=3D", "=");
      mails.push({
        to: session.envelope.rcptTo.map((to: any) => to.address),
        headers: headers.replace(/\r\n[ \t]/g, " "),
        text,
      });
      done();
    },
    ...options,
  });
  // A client that hangs up is reported as an error.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const settings = {
    type: "email",
    host: "127.0.0.1",
    port: server.server.address().port,
    security: "none",
    from: "bindwatch@example.com",
    to: ["on-call@example.com"],
  };
  return { settings, mails, close: () => server.close() };
}
