import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

const RULES_OF_APPEARANCE = [
  "color-contrast",
  "link-in-text-block",
  "scrollable-region-focusable",
  "button-name",
  "link-name",
];

export async function expectLoaded(page: Page) {
  await expect(page.locator('[aria-label="Loading"], [aria-busy="true"]')).toHaveCount(0);
  await page.waitForFunction(() => !document.getAnimations().some((animation) => animation instanceof CSSTransition));
}

/** No serious or critical finding by axe, in the page as it stands. */
export async function expectAccessible(page: Page, onlyRules?: string[]) {
  await expectLoaded(page);
  // No page has frames, and describing every element that passes takes most of axe's time.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  if (onlyRules) axe.withRules(onlyRules);
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`)),
  ).toEqual([]);
}

function cutOffTables(page: Page) {
  return page.locator("table").evaluateAll((tables) =>
    tables.flatMap((table) => {
      const hidden = table.offsetWidth - (table.parentElement?.clientWidth ?? 0);
      return hidden > 0 ? [`${table.ariaLabel}: ${hidden} px`] : [];
    }),
  );
}

/** Accessible in light on a desktop, where tables fit, and in dark at 390 px, where nothing may widen the page. */
export async function expectUsableEverywhere(page: Page) {
  const viewport = page.viewportSize();
  await expectAccessible(page);
  expect(await cutOffTables(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page, RULES_OF_APPEARANCE);
  await page.emulateMedia({ colorScheme: "light" });
  if (viewport) await page.setViewportSize(viewport);
}

/** A table's body as text, with white space collapsed. */
export function cellsOf(table: Locator) {
  return table
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent?.replace(/\s+/g, " ").trim())),
    );
}

export async function downloadedText(control: Locator) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return readFile(await download.path(), "utf8");
}
