import { expect, test } from "vitest";
import { chanceOfAtLeast } from "@/alerts/detect/surprise";

function tailBySummation(observed: number, mean: number, shape: number) {
  let logMass = shape * Math.log(shape / (shape + mean));
  let tail = 0;
  for (let count = 0; count < observed + 50 * mean + 1000; count++) {
    if (count >= observed) tail += Math.exp(logMass);
    logMass += Math.log(((count + shape) / (count + 1)) * (mean / (mean + shape)));
  }
  return tail;
}

test("the tail equals the sum of the negative binomial's terms", () => {
  for (const mean of [0.001, 0.2, 2, 96, 1500]) {
    for (const shape of [4, 9.5, 30]) {
      for (const observed of [1, 3, 8, Math.ceil(mean), Math.ceil(2.2 * mean), Math.ceil(6 * mean)]) {
        expect(chanceOfAtLeast(observed, mean, shape) / tailBySummation(observed, mean, shape)).toBeCloseTo(1, 5);
      }
    }
  }
});
