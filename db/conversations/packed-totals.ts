import { Decoder, Encoder } from "@msgpack/msgpack";
import { hex } from "../sql/bytes";

/** The blocks are of the conversations that began. */
export type Sums = [began: number, ended: number, replayedBlocks: number, unknownOriginBlocks: number];
const WIDTH: Sums["length"] = 4;

const encoder = new Encoder({ useBigInt64: true });
const decoder = new Decoder({ useBigInt64: true });

/** The sums of each profile. A row of `account_totals` holds each one's id and then its sums, in one list. */
export class Totals {
  readonly sums = new Map<bigint, Sums>();

  add(profile: bigint, amounts: readonly number[], from = 0): void {
    const sums = this.sums.get(profile);
    if (!sums) this.sums.set(profile, amounts.slice(from, from + WIDTH) as Sums);
    else for (let at = 0; at < WIDTH; at++) (sums[at] as number) += amounts[from + at] as number;
  }

  addPacked(packed: Uint8Array): void {
    const values = decoder.decode(packed) as (bigint | number)[];
    for (let at = 0; at < values.length; at += 1 + WIDTH) this.add(values[at] as bigint, values as number[], at + 1);
  }

  /** Undefined if they count no conversation. */
  pack(): string | undefined {
    const values = [...this.sums].flatMap(([profile, sums]) => (sums[0] || sums[1] ? [profile, ...sums] : []));
    return values.length > 0 ? hex(encoder.encode(values)) : undefined;
  }
}
