"use client";

import { MessageSquare, MessageSquareWarning } from "lucide-react";
import type { ReactNode } from "react";
import { isAnswered } from "@/domain/calls/steps";
import type { TimelineCall } from "@/domain/conversations/conversation";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { formatDuration, formatTime } from "../ui/format";
import { Link } from "../ui/link";

function arrival(call: TimelineCall): string {
  if (isAnswered(call)) return "Reached the model.";
  // A server's failure may come before or after the model has read the request.
  const wasRefused = call.status >= 400 && call.status <= 499;
  return wasRefused ? "Did not reach the model on this attempt." : "This attempt got no answer from the model.";
}

const NO_TEXT = {
  none: "No text came before the next user turn.",
  none_yet: "No text has come back since.",
  unknown: "Whether text came back is not known.",
};

function wordsBack({ reply, id, time }: TimelineCall): string | undefined {
  if (reply?.state !== "text") return reply && NO_TEXT[reply.state];
  if (reply.call.id === id) return "Got text back.";
  const wait = Date.parse(reply.call.time) - Date.parse(time);
  return `The next text came in call ${reply.call.number}${wait >= 1000 ? `, ${formatDuration(wait)} later` : ""}.`;
}

function Fate({ message_fate: fate }: TimelineCall): ReactNode {
  const conversationHref = useConversationHref();
  if (!fate) return null;
  const time = formatTime(fate.call.time, { seconds: true });
  if (fate.state === "kept") return <span>Still in the history on {time}.</span>;
  return (
    <span className="font-medium text-warning">
      {fate.state === "trimmed" ? "Later" : "Part of the text sent with it was later"} trimmed or rewritten, in{" "}
      <Link className="underline underline-offset-2" href={conversationHref(fate.call)}>
        the call of {time}
      </Link>
      .
    </span>
  );
}

/** A person's message, above the call that carries it, with what became of it. */
export function PersonMessage({ call }: { call: TimelineCall }): ReactNode {
  const interjected = call.trigger === "interjection";
  const Icon = interjected ? MessageSquareWarning : MessageSquare;
  return (
    <div className="col-span-full mb-1 flex max-w-full gap-2 justify-self-start rounded-lg rounded-bl-none bg-accent/8 px-2.5 py-1 text-xs leading-5">
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
      <p className="text-muted">
        <strong className="mr-1 font-semibold text-ink">{interjected ? "Interjection" : "User turn"}</strong>{" "}
        {arrival(call)}{" "}
        {call.counts.swallowed_replies && <span className="font-medium text-warning">The reply was swallowed. </span>}
        {wordsBack(call)} <Fate {...call} />
      </p>
    </div>
  );
}
