// The least that any reader must do with a folder of logs: unpack and parse each file.
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { gunzipSync } from "node:zlib";

const folder = process.argv[2];
for (const name of readdirSync(folder)) {
  const file = path.join(folder, name);
  if (name.endsWith(".yaml")) (await import("yaml")).parse(readFileSync(file, "utf8"));
  else if (name.endsWith(".jsonl")) for await (const line of createInterface(createReadStream(file))) JSON.parse(line);
  else if (name.endsWith(".gz"))
    for (const line of gunzipSync(readFileSync(file)).toString().trim().split("\n")) JSON.parse(line);
  else JSON.parse(readFileSync(file, "utf8"));
}
