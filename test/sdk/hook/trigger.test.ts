import { expect, test } from "vitest";
import { triggerOf } from "@/sdk/read/trigger";
import { params, startClient } from "../support";

const MARK = "The user sent a new message while you were working:";
const text = (text: string) => ({ type: "text", text });
const reminder = (words: string) => `<system-reminder>\n${words}\n</system-reminder>`;
const result = (content: unknown = "Done") => ({ type: "tool_result", tool_use_id: "toolu_1", content });
const user = (...content: object[]) => ({ role: "user", content });
const system = (content: string) => ({ role: "system", content });
const image = { type: "image", source: { type: "url", url: "https://example.com/a.png" } };

test.each([
  ["a string", [{ role: "user", content: "Hi" }], "user"],
  ["a picture alone", [user(image)], "user"],
  ["words between two reminders", [user(text(`${reminder("a")}Hi${reminder("b")}`))], "user"],
  ["words, then a system message", [user(text("Hi")), system("Be brief.")], "user"],
  ["tool results", [user(result(), result())], "tool"],
  ["a tool result and blank text", [user(result(), text(" "))], "tool"],
  ["a tool result and its picture", [user(result(), image)], "tool"],
  ["a tool result, then a system message", [user(result()), system("Hurry.")], "tool"],
  ["a tool result and text", [user(result(), text("Stop"))], "mixed"],
  ["a tool result, then a user message", [user(result()), user(text("Stop"))], "mixed"],
  ["a tool result and a reminder", [user(result(), text(reminder("Update the list.")))], "mixed"],
  ["a reminder alone", [user(text(reminder("Go on.")))], undefined],
  ["a resumed turn", [], undefined],
  ["the mark in a reminder", [user(result(), text(reminder(`${MARK}\nStop`)))], "interjection"],
  ["the mark after a tool result", [user(result(), text(`${MARK}\nStop`))], "interjection"],
  ["the mark in a system message", [user(result()), system(`${MARK}\nStop`)], "interjection"],
  ["the mark folded into a result", [user(result(`Done\n\n${reminder(`${MARK}\nStop`)}`))], "interjection"],
  ["a file that quotes the mark", [user(result(`${reminder(MARK)}\nis what the client writes`))], "tool"],
  ["a reminder that quotes the mark", [user(result(), text(reminder(`notes.md says: ${MARK}`)))], "mixed"],
  ["a question about the mark", [user(text(`${MARK} what does that mean?`))], "user"],
])("%s", (_, newest, trigger) => {
  const earlier = [user(result(), text(reminder(`${MARK}\nOld news`))), { role: "assistant", content: "On it." }];
  expect(triggerOf({ messages: [...earlier, ...newest] })).toBe(trigger);
});

test("a stated interjection outlasts a retry, and counts once in a tool loop with reminders", async () => {
  const { client, monitor, sim, events } = await startClient();
  const messages: object[] = [user(text("Fix the build"))];
  const tools = [{ name: "read", input_schema: { type: "object" } }];
  async function turn(words: string) {
    sim.script({ blocks: ["thinking", "tool_use"] });
    const { content } = await client.messages.create(params({ messages, tools }));
    const { id } = content.at(-1) as any;
    messages.push({ role: "assistant", content }, user({ ...result(), tool_use_id: id }, text(words)));
  }
  await turn("Wait, which branch?");
  await monitor.withLabels({ trigger: "interjection" }, async () => {
    sim.script({ status: 529 });
    await expect(client.messages.create(params({ messages, tools }))).rejects.toThrow();
    await monitor.withLabels({ account: "acme" }, () => turn(reminder("Update the list.")));
    await turn("");
  });
  await monitor.withLabels({ trigger: "helper" }, () => turn("").then(() => turn("")));
  expect((await events()).map(({ status, trigger }) => [status, trigger])).toEqual([
    [200, "user"],
    [529, "interjection"],
    [200, "interjection"],
    [200, "mixed"],
    [200, "helper"],
    [200, "helper"],
  ]);
});

test("a word that is no trigger is ignored", async () => {
  const { client, monitor, events } = await startClient();
  await monitor.withLabels({ trigger: "shout" as any }, () => client.messages.create(params()));
  expect(await events()).toMatchObject([{ trigger: "user" }]);
});
