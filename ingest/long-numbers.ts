import { LABEL_NAMES } from "@/sdk/event";

/** The fields in which a number is taken as its digits. */
export const DIGIT_FIELDS = ["id", ...LABEL_NAMES];

const LONG_NUMBER = new RegExp(`("(?:${DIGIT_FIELDS.join("|")})"\\s*:\\s*)(-?\\d{16,200})(?=\\s*[,}])`, "g");

/** `JSON.parse` rounds a 64-bit id, which would merge it with its neighbours. */
export function quoteLongNumbers(json: string): string {
  return json.replace(LONG_NUMBER, '$1"$2"');
}
