interface LossDescription {
  name: string;
  remedy: string;
}

/** The one loss after which a call still counts. */
export const OUTLINE_SHED = "outline_shed";

const LOSSES = new Map<string, LossDescription>(
  Object.entries({
    queue_full: {
      name: "Queue full",
      remedy: "Events came faster than this server took them. Check that it was up, and in reach.",
    },
    [OUTLINE_SHED]: {
      name: "Counted, not diagnosed",
      remedy:
        "The hook had no room for these calls' outlines. Check that this server was up, or enlarge the hook's queue.",
    },
    too_large: { name: "Too large", remedy: "Let any proxy in front of this server pass bodies of 10 MiB." },
    refused: { name: "Refused by this server", remedy: "The Health page lists each refusal with its reason." },
    unauthorized: { name: "Key not accepted", remedy: "Give the service an ingest key that is not revoked." },
    undelivered: {
      name: "Not delivered",
      remedy: "Check that this server was up, and that BINDWATCH_URL leads to it.",
    },
    unreadable: {
      name: "Unreadable call",
      remedy: "The hook could not read the exchange. Check what a gateway does to it.",
    },
    unmonitored: {
      name: "Call not read",
      remedy:
        "Message batches and legacy completions are only passed on. On a gateway's route, the model's name must show that it is Claude.",
    },
  }),
);

/** Why a hook could not report a call. A newer hook may give a reason that is not known here. */
export function describeLoss(reason: string): LossDescription {
  return LOSSES.get(reason) ?? { name: reason, remedy: "See the service's own log." };
}
