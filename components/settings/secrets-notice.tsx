import type { ReactNode } from "react";
import { plural } from "../ui/format";
import { Notice } from "../ui/notice";

export function SecretsNotice({ lockedChannels }: { lockedChannels: number }): ReactNode {
  if (lockedChannels === 0) return null;
  return (
    <Notice tone="danger">
      The secrets of {plural(lockedChannels, "channel")} cannot be read, so nothing is sent there. Add the key that
      encrypted them to <code>BINDWATCH_ENCRYPTION_KEY</code>, or enter the secrets again.
    </Notice>
  );
}
