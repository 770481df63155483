/** Reaching an https:// server through `HTTPS_PROXY`, which Node 20 does not do by itself. */

import { Buffer } from "node:buffer";
import type { IncomingMessage } from "node:http";
import type { RequestOptions } from "node:https";
import type { Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { environmentVariable, requireBuiltin } from "../runtime";

function setting(name: string): string {
  return (environmentVariable(name.toLowerCase()) || environmentVariable(name) || "").trim();
}

function isExempt({ hostname, port }: URL): boolean {
  const spellings = [hostname, `${hostname}:${port || 443}`, hostname.replace(/^\[|\]$/g, "")];
  return setting("NO_PROXY")
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ""))
    .some((entry) => entry === "*" || spellings.some((host) => entry && `.${host}`.endsWith(`.${entry}`)));
}

/** Throws if the variable holds no address. */
export function proxyFor(target: URL): URL | undefined {
  const proxy = setting("HTTPS_PROXY");
  if (!proxy || target.protocol !== "https:" || isExempt(target)) return undefined;
  return new URL(proxy.includes("://") ? proxy : `http://${proxy}`);
}

interface TunnelOptions {
  origin: string;
  connect: RequestOptions;
  tls: ConnectionOptions;
}

export function tunnelOptions(proxy: URL, target: URL): TunnelOptions {
  const authority = `${target.hostname}:${target.port || 443}`;
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  const headers = { host: authority, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) };
  return {
    origin: proxy.origin,
    // Left alone, Node would check an https:// proxy's certificate against the `host` header.
    connect: { method: "CONNECT", path: authority, headers, servername: serverName(proxy), agent: false },
    tls: { host: target.hostname.replace(/^\[|\]$/g, ""), servername: serverName(target) },
  };
}

function openTunnel(proxy: URL, target: URL, signal: AbortSignal): Promise<Socket> {
  const { origin, connect, tls } = tunnelOptions(proxy, target);
  const { request } = requireBuiltin(proxy.protocol === "https:" ? "node:https" : "node:http");
  return new Promise((resolve, reject) => {
    request(origin, { ...connect, signal })
      .on("socket", (socket) => socket.unref())
      .on("error", reject)
      .on("connect", ({ statusCode }, socket) => {
        if (statusCode === 200) {
          // Deno can raise the socket's error while the request is not listening, which would end the process.
          const secured = requireBuiltin("node:tls").connect({ socket, ...tls });
          return resolve(secured.on("error", () => {}));
        }
        socket.destroy();
        reject({ code: `HTTPS_PROXY answered ${statusCode}` });
      })
      .end();
  });
}

/** Sends one request, through `HTTPS_PROXY` where that applies. It does not keep the process alive. */
export async function sendRequest(
  url: URL,
  options: RequestOptions & { signal: AbortSignal },
  body?: Uint8Array | string,
): Promise<IncomingMessage> {
  const proxy = proxyFor(url);
  const tunnel = proxy && (await openTunnel(proxy, url, options.signal));
  const { request } = requireBuiltin(url.protocol === "https:" ? "node:https" : "node:http");
  const through = tunnel && { createConnection: () => tunnel, defaultPort: 443 };
  return new Promise((resolve, reject) => {
    request(url, { ...options, ...through })
      .on("socket", (socket) => socket.unref?.())
      .on("response", resolve)
      .on("error", reject)
      .end(body);
  });
}

/** TLS does not allow an IP address as a server's name. */
function serverName({ hostname }: URL): string {
  return /^[\d.]+$|^\[/.test(hostname) ? "" : hostname;
}
