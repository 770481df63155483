import { hash } from "node:crypto";

/** A value that many calls share, with the id that every replica gives it. */
export interface Shared {
  id: string;
  json: string;
}

interface Branch {
  next?: Map<unknown, Branch>;
  shared?: Shared;
}

/** A flood of new labels must not fill the memory. */
const MOST_KNOWN = 2_000;

/** Gives ids to lists or objects of one shape, whose parts are plain values. Looking one up is cheaper than its JSON. */
export function createContentIds(): (value: object) => Shared {
  let root: Branch = {};
  let known = 0;
  return (value) => {
    if (known >= MOST_KNOWN) [root, known] = [{}, 0];
    let branch = root;
    for (const part of Object.values(value)) {
      branch.next ??= new Map();
      const next = branch.next.get(part) ?? {};
      branch.next.set(part, next);
      branch = next;
    }
    if (!branch.shared) {
      const json = JSON.stringify(value);
      branch.shared = { id: hash("sha256", json, "buffer").readBigInt64BE().toString(), json };
      known++;
    }
    return branch.shared;
  };
}
