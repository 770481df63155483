"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { CreateIngestKey } from "../access-parts/keys";
import { Card } from "../ui/card";
import { CodeBlock, ShownOnce } from "../ui/code";
import { Segmented } from "../ui/segmented";
import { useKeptState } from "../ui/time-zone";
import { FirstCall } from "./first-call";
import { environmentLines, LANGUAGES, SNIPPETS } from "./snippets";

function Step({ number, title, children }: { number: number; title: string; children: ReactNode }): ReactNode {
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-3 p-4 sm:p-5">
      <span aria-hidden className="grid size-6 place-items-center rounded-full bg-subtle font-semibold text-xs">
        {number}
      </span>
      <h2 className="font-semibold text-base tracking-tight">{title}</h2>
      <div className="col-span-2 flex flex-col gap-3 sm:col-span-1 sm:col-start-2">{children}</div>
    </li>
  );
}

function Hook({ url }: { url: string }): ReactNode {
  const [client, setClient] = useQueryState("client");
  const snippet = SNIPPETS.find(({ id }) => id === client) ?? SNIPPETS[0];
  const language = LANGUAGES.find(({ id }) => id === snippet?.language);
  if (!snippet || !language) return null;
  const clients = SNIPPETS.filter((each) => each.language === language.id);
  return (
    <>
      <div className="flex flex-col items-start gap-2">
        <Segmented
          label="Language"
          value={language.id}
          options={LANGUAGES.map(({ id, title }) => ({ value: id, label: title }))}
          onChange={(id) => setClient(SNIPPETS.find((each) => each.language === id)?.id ?? null)}
        />
        {clients.length > 1 && (
          <Segmented
            label="Client"
            value={snippet.id}
            options={clients.map(({ id, title }) => ({ value: id, label: title }))}
            onChange={setClient}
          />
        )}
      </div>
      {language.install && <CodeBlock label="install command" code={language.install(url)} />}
      <CodeBlock label="snippet" code={snippet.code} />
      <p className="text-muted">{snippet.note}</p>
      {snippet.line && <CodeBlock label="line to add" code={snippet.line} />}
      {language.labels && (
        <>
          <p className="text-muted">To see figures for each of your customers, label their calls:</p>
          <CodeBlock label="labels example" code={language.labels} />
        </>
      )}
    </>
  );
}

export function Setup({ url, mayCreateKey }: { url: string; mayCreateKey: boolean }): ReactNode {
  const [key, setKey] = useKeptState<string>("key");
  return (
    <Card flush className="max-w-4xl">
      <ol className="divide-y">
        <Step number={1} title="Give your service a key">
          <p className="text-muted">
            An ingest key sends events and reads nothing. Use one that you have, or{" "}
            {mayCreateKey ? "make one" : "ask an admin for one"}.
          </p>
          {key ? <ShownOnce secret={key} label="key" /> : mayCreateKey && <CreateIngestKey onCreated={setKey} />}
          <CodeBlock label="environment variables" code={environmentLines(url, key)} />
        </Step>
        <Step number={2} title="Add the hook">
          <Hook url={url} />
        </Step>
        <Step number={3} title="Make a call">
          <FirstCall />
        </Step>
      </ol>
    </Card>
  );
}
