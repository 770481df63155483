import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { onTestFinished } from "vitest";
import { tempFolder } from "./temp-folder";

/** Ends TLS on loopback with a new certificate. Like nginx's default, it replaces `Host` and adds no header. */
export async function startTlsProxy() {
  const folder = tempFolder();
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=proxy -addext subjectAltName=IP:127.0.0.1";
  // Deno takes no authority's certificate as a server's own.
  const leaf = "-addext basicConstraints=CA:FALSE";
  execFileSync("openssl", `${request} ${leaf} -keyout key.pem -out cert.pem`.split(" "), {
    cwd: folder,
    stdio: "pipe",
  });
  const certificateFile = path.join(folder, "cert.pem");
  const cert = readFileSync(certificateFile);
  const server = https.createServer({ cert, key: readFileSync(path.join(folder, "key.pem")) });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  function forwardTo(upstream: string) {
    server.on("request", (incoming, outgoing) => {
      const headers = { ...incoming.headers, host: new URL(upstream).host };
      const forwarded = http.request(upstream, { method: incoming.method, path: incoming.url, headers }, (answer) => {
        answer.pipe(outgoing.writeHead(answer.statusCode as number, answer.headers));
      });
      incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
    });
  }
  return { url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`, cert, certificateFile, forwardTo };
}
