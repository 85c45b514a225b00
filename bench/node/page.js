// Uses the benchmark's page in Chromium, which is found on the PATH unless CHROMIUM names it.
//
// Usage: node page.js BENCHMARK

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "plaice-page-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

// The current report, with a second build that takes twice as long and has markup in its name and its sources.
const report = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "../report.json"), "utf8"));
const [old, slow, markup] = [report.builds[0].name, "<b>slow</b>", "</script><img src=x onerror=alert(1)><!--"];
report.builds.push({ ...report.builds[0], name: slow });
for (const it of report.measurements.filter((/** @type {any} */ it) => it.tool === old)) {
  report.measurements.push({ ...it, tool: slow, median: 2 * it.median, samples: it.samples.map((/** @type {number} */ time) => 2 * time) });
}
report.comparisons = [{ input: "rust/all", job: "parse", old, new: slow, ratio: 2, low: 1.9, high: 2.1, verdict: "slower" }];
report.diffs = [{ old, new: slow, patch: `@@ -1 +1 @@\n-fast\n+${markup}` }];
const [json, file] = ["report.json", "report.html"].map((name) => path.join(scratch, name));
fs.writeFileSync(json, JSON.stringify(report));
execFileSync(process.argv[2], ["page", json, file]);

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  /** @type {string[]} */
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || surprises.push(request.url()));
  await page.goto(pathToFileURL(file).href);

  /** @param {string} section @param {string} title */
  const card = (section, title) => page.locator(`#${section} .card`, { has: page.getByRole("heading", { name: title, exact: true }) });
  const parse = card("throughput", "parse");
  const tools = () => parse.locator(".bar > :first-child").allTextContents();
  /** @param {import("playwright-core").Locator} bars @param {string} tool */
  const width = async (bars, tool) => (await bars.locator(".bar", { hasText: tool }).locator(".fill").boundingBox())?.width ?? NaN;

  assert.deepEqual(await tools(), [old, "ra_ap_syntax", "syn", "tree-sitter", slow]);
  assert.ok(Math.abs((await width(parse, old)) / (await width(parse, slow)) - 2) < 0.05, "half the speed is half the bar");
  assert.ok((await width(card("stages", "scan"), old)) < (await width(card("stages", "scan"), slow)), "a slower stage is longer");
  assert.ok((await parse.locator(".bar").first().locator(".tick").count()) >= 7);
  assert.match(await page.locator("#changes .slower").innerText(), /rust\/all\s+parse.*\+100\.0%/);
  assert.equal(await page.locator("#diffs .added").textContent(), `+${markup}\n`);

  // On log axes, twice the time is the same distance at each size.
  const curves = card("growth", "rust/distinct-lets");
  const heights = await curves.locator("circle").evaluateAll((dots) => dots.map((dot) => Number(dot.getAttribute("cy"))));
  assert.ok(heights[0] > heights[3] && Math.abs(heights[0] - heights[3] - (heights[2] - heights[5])) < 1e-6);

  await page.getByLabel("tree-sitter").uncheck();
  await page.getByLabel(slow, { exact: true }).uncheck();
  assert.deepEqual(await tools(), [old, "ra_ap_syntax", "syn"]);
  assert.equal(await curves.locator("polyline").count(), 1);
  assert.ok(await page.locator("#changes").isHidden());
  await page.getByLabel(slow, { exact: true }).check();
  await page.getByLabel("Input").selectOption({ label: "js/all" });
  assert.deepEqual(await tools(), [old, "oxc", slow]);

  await page.setViewportSize({ width: 380, height: 700 });
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it fits a phone");
  assert.deepEqual(surprises, []);
  console.log("the page works");
} finally {
  await browser.close();
}
