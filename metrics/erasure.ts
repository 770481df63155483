import { z } from "zod";
import { storableText } from "./text";

export const erasureSchema = z.strictObject({
  account: z.string().trim().min(1, "is empty").transform(storableText).describe("The account label, exactly"),
});
