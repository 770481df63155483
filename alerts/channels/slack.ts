import { clip, type Message } from "../outbox/message";

const MAX_HEADER = 150;
const MAX_SECTION = 3000;
/** Slack takes one message a second on an incoming webhook. */
export const SLACK_PACE_MS = 1000;

const REFUSALS: Record<number, string> = {
  400: "Slack could not read the message",
  403: "The Slack workspace does not allow this webhook to post",
  404: "The Slack webhook, or its channel, no longer exists",
  410: "The Slack channel is archived",
};

export function slackRefusal(status: number): string | undefined {
  const isPermanent = status >= 400 && status < 500 && status !== 408 && status !== 429;
  return isPermanent ? `${REFUSALS[status] ?? "Slack refused the message"} (${status})` : undefined;
}

/** Slack reads `<…>` as a mention or a link. A cut must not end inside an entity. */
function escaped(text: string, limit: number): string {
  const safe = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return clip(safe, limit).replace(/&\w*…$/, "…");
}

/** Plain text, so that a label's asterisks, colons and addresses stay what they are. */
function plain(text: string, limit: number): object {
  return { type: "plain_text", text: escaped(text, limit), emoji: false };
}

function link(url: string, label: string): object[] {
  const text = `<${url.replaceAll("&", "&amp;")}|${label}>`;
  // Slack refuses the whole message for one block that is too long, and a shortened link would not work.
  return text.length > MAX_SECTION ? [] : [{ type: "context", elements: [{ type: "mrkdwn", text, verbatim: true }] }];
}

export function slackBody({ title, lines, alerts, more, url, causeUrl }: Message): object {
  const section = (text: string): object => ({ type: "section", text: plain(text, MAX_SECTION) });
  return {
    text: escaped(title, MAX_SECTION),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: "header", text: plain(title, MAX_HEADER) },
      ...lines.map(section),
      ...link(url, "Open in Bindwatch"),
      ...(causeUrl ? link(causeUrl, "See the edit and its fix") : []),
      ...alerts.map(({ heading, detail }) => section(`${heading}\n${detail}`)),
      ...(more ? [section(more)] : []),
    ],
  };
}
