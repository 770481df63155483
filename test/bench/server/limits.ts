/** Each page's reads by a limited key, against the same reads with a filter by a key without a limit. */
import assert from "node:assert/strict";
import { createKey } from "@/auth/keys";
import { ceilTo, DAY_MS, toIso } from "@/domain/time";
import { type Figure, median, ratios, repeat, round, type Size, timed } from "../figure";
import { withHistories } from "./history";
import { type Installation, withInstallation } from "./installation";

const READS = [
  "metrics",
  "calls",
  "calls/count",
  "causes",
  "causes/evidence",
  "conversations",
  "readiness",
  "swallowed-text",
  "waste",
];

async function compare(
  product: Installation,
  label: "service" | "account",
  value: string,
  rounds: number,
): Promise<Figure> {
  const to = ceilTo(Date.now(), DAY_MS);
  const month = `from=${toIso(to - 30 * DAY_MS)}&to=${toIso(to)}&environment=production`;
  async function reader(limit: object, filter: string) {
    const { key } = await createKey(product.db, { name: "benchmark", scope: "read", ...limit });
    return async () => {
      const answers = [];
      for (const read of READS) {
        const headers = { authorization: `Bearer ${key}` };
        const response = await fetch(`${product.server.url}/api/v1/${read}?${month}${filter}`, { headers });
        assert.equal(response.status, 200, `${read} gave ${response.status}`);
        answers.push(await response.json());
      }
      return answers;
    };
  }
  const [limited, filtered] = [await reader({ [`${label}s`]: [value] }, ""), await reader({}, `&${label}=${value}`)];
  const [[totals], [expected]] = [await limited(), await filtered()];
  assert.deepEqual(totals, expected);
  assert.ok(totals.rows[0].calls > 0);
  const pairs = await repeat(rounds, async () => [await timed(limited), await timed(filtered)]);
  const [own, baseline] = [pairs.map(([time]) => time), pairs.map(([, time]) => time)];
  return {
    what: `The pages' reads by a key limited to one ${label}, against a filter`,
    samples: ratios(own, baseline),
    target: { atMost: 1.2 },
    detail: `${READS.length} requests in ${round(median(own))} ms against ${round(median(baseline))} ms`,
  };
}

export function measureLimits(size: Size) {
  const { rounds } = size;
  const measure = async (product: Installation) => [
    await compare(product, "service", "service-0", rounds),
    await compare(product, "account", "account-1", rounds),
  ];
  return withHistories(size, (_, large) => withInstallation(measure, large));
}
