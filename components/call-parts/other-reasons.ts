import type { OtherReason } from "@/domain/conversations/conversation";

/** Why the API leaves thinking out although the history and the model are in order. */
export const OTHER_REASON_TEXTS: Record<OtherReason, { name: string; meaning: string }> = {
  organization_binding_mismatch: {
    name: "Organisation mismatch",
    meaning:
      "The thinking was made under another API organisation, so the model may not read it. Keep each conversation on the keys of one organisation.",
  },
  end_user_binding_mismatch: {
    name: "End-user mismatch",
    meaning:
      "The thinking was made for another end user, so the model may not read it. Keep each conversation with one end user.",
  },
};
