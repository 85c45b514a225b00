// Checks that each `unused-local` in a folder is given by ESLint's `no-unused-vars` too, or by typescript-eslint's.
//
//     npm run unused -- FOLDER [--plaice PROGRAM] [--show COUNT]

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import typescriptPlugin from "@typescript-eslint/eslint-plugin";
import typescriptParser from "@typescript-eslint/parser";
import { Linter } from "eslint";

import { settings } from "./settings.js";

/** @typedef {{ path: string, code: string, message: string, line: number }} Warning */

/**
 * The lines on which the rule, with its default options, reports each name.
 * @param {string} path
 * @returns {Map<string, number[]>}
 */
function reported(path) {
  const isTypescript = /\.[cm]?tsx?$/.test(path);
  const plugins = { typescript: /** @type {import("eslint").ESLint.Plugin} */ (/** @type {unknown} */ (typescriptPlugin)) };
  /** @type {Linter.Config} */
  const config = isTypescript
    ? { languageOptions: { parser: typescriptParser }, plugins, rules: { "typescript/no-unused-vars": "warn" } }
    : { languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } }, rules: { "no-unused-vars": "warn" } };
  const messages = new Linter().verify(readFileSync(path, "utf8"), { files: ["**/*.*"], ...config }, basename(path));
  const lines = new Map();
  for (const { ruleId, message, line } of messages) {
    const name = message.split("'")[1];
    if (ruleId?.endsWith("no-unused-vars")) lines.set(name, [...(lines.get(name) ?? []), line]);
  }
  return lines;
}

const { folder, plaice, show } = settings("unused");
const { error, stdout } = spawnSync(plaice, ["check", "--no-ignore", "--format", "json", folder], { maxBuffer: Infinity });
if (error) throw error;
/** @type {Warning[]} */
const diagnostics = stdout.toString().split("\n").filter(Boolean).map((line) => JSON.parse(line));
const warnings = diagnostics.filter(({ code }) => code === "unused-local");

let [current, theirs, alone] = ["", new Map(), 0];
for (const { path, message, line } of warnings) {
  if (path !== current) [current, theirs] = [path, reported(path)];
  /** @type {number[]} */
  const lines = theirs.get(message.split("`")[1]) ?? [];
  // ESLint points at the last assignment, if there is one. Each of its reports stands for one of ours.
  const index = lines.findIndex((other) => other >= line);
  if (index >= 0) lines.splice(index, 1);
  else if (++alone <= show) console.log(`${path}:${line}: ${message}`);
}
console.log(`${warnings.length} warnings, of which ${alone} are not ESLint's`);
process.exitCode = alone > 0 || warnings.length === 0 ? 1 : 0;
