import { hash } from "node:crypto";

// The dumps hold no record without an id. So their calls are given the id that every release made for such a record.
export const recordFor = (id: string) => ({ time: "2027-01-01T00:00:00Z", model: "claude-fable-5-1", prompt: id });
export const plainId = (id: string) => `import_${hash("sha256", JSON.stringify(recordFor(id))).slice(0, 32)}`;

/** All but those of 0.2.1's thread, whose requests name them. */
export const MESSAGE_ID = /msg_(?!IXNCF92W|gHkR2yVm|okmr6hwh)\w+/g;
export const withPlainIds = (dump: string) => dump.replace(MESSAGE_ID, plainId);
