import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { startCollector } from "../sdk/support";
import { startAgents } from "../support/agents";
import { tempFolder } from "../support/temp-folder";

test("check tells each conversation's state as the server does", async () => {
  const { url, key } = await startCollector();
  const { chat, brokenChat, sim } = startAgents({ url, key });
  const strict = { model: "claude-opus-5-6", thinking: { type: "adaptive" } };
  await chat().turns(2);
  await brokenChat();
  await (await brokenChat({}, strict)).send();
  await (await brokenChat({}, strict)).stripThinking().send();
  const file = path.join(tempFolder(), "run.jsonl");
  writeFileSync(
    file,
    sim
      .capture()
      .map((record) => JSON.stringify(record))
      .join("\n"),
  );
  expect((await checkFiles([file])).conversations).toEqual({ intact: 1, broken: 1, stuck: 1, recovered: 1 });
});
