import { Command, InvalidArgumentError } from "commander";

const DEFAULT_SHARDS = 8;
const MOST_SHARDS = 128;

function shardCount(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_SHARDS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_SHARDS}.`);
}

async function run({ shards }: { shards: number }): Promise<void> {
  // Loaded here, so that the other commands start without them.
  const { distributeDatabase } = await import("@/server/distribute");
  const moved = await distributeDatabase(shards);
  console.log(
    moved.length > 0 ? `Moved to the workers: ${moved.join(", ")}.` : "This database is already distributed.",
  );
}

export function distributeCommand(): Command {
  return new Command("distribute")
    .description("spread the calls and conversations at DATABASE_URL over the workers of a Citus cluster")
    .option("--shards <count>", "the most workers that the cluster can grow to", shardCount, DEFAULT_SHARDS)
    .action(run);
}
