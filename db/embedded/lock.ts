import { once } from "node:events";
import { rmSync } from "node:fs";
import net from "node:net";

export function isListening(socketPath: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = net.connect(socketPath, () => {
      socket.destroy();
      resolve(true);
    });
    // A listener too busy to accept is still there.
    socket.on("error", (error: NodeJS.ErrnoException) => resolve(error.code === "EAGAIN"));
  });
}

async function listen(socketPath: string): Promise<net.Server | undefined> {
  const server = net.createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(socketPath), "listening");
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

/**
 * Takes the lock, to be released by closing it, or gives undefined while another process has it. It is a listening
 * socket because that ends with its process, where a stored process id could be given to another after `kill -9`.
 */
export async function takeLock(socketPath: string): Promise<net.Server | undefined> {
  const lock = await listen(socketPath);
  if (lock || (await isListening(socketPath))) return lock;
  rmSync(socketPath, { force: true });
  return listen(socketPath);
}
