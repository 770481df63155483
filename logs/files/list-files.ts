import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { BODY_FILE } from "./body-files";
import { STANDARD_INPUT, UnreadableFile } from "./read-records";

export const RECORD_EXTENSIONS = [".jsonl", ".ndjson", ".json", ".har", ".yaml", ".yml", ".gz"];

const BY_NAME = new Intl.Collator("en", { numeric: true });

export interface Listing {
  files: string[];
  bodyFiles: string[];
  /** Found in a folder, with another extension. */
  passedOver: string[];
}

async function walk(folder: string, listing: Listing): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => BY_NAME.compare(a.name, b.name))) {
    const file = path.join(folder, entry.name);
    // Links to folders are not followed, so a loop of them cannot hang the command.
    if (entry.isDirectory()) await walk(file, listing);
    else if (BODY_FILE.test(entry.name)) listing.bodyFiles.push(file);
    else if (RECORD_EXTENSIONS.includes(path.extname(file).toLowerCase())) listing.files.push(file);
    else listing.passedOver.push(file);
  }
}

/** A file that is named is read whatever its extension. Throws for a missing path before anything is read. */
export async function listFiles(paths: string[]): Promise<Listing> {
  const listing: Listing = { files: [], bodyFiles: [], passedOver: [] };
  for (const given of paths) {
    try {
      if (given !== STANDARD_INPUT && (await stat(given)).isDirectory()) await walk(given, listing);
      else listing.files.push(given);
    } catch (error) {
      throw new UnreadableFile((error as NodeJS.ErrnoException).path ?? given, error);
    }
  }
  return listing;
}
