// The trees that acorn, acorn-jsx and typescript-estree give.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";

import { parse as parseTypeScript } from "@typescript-eslint/typescript-estree";
import { Parser } from "acorn";
import jsx from "acorn-jsx";

const JsxParser = Parser.extend(jsx());

/** @typedef {{ name: string, tree: object }} Reading The name of an oracle, and its tree. */

/** @type {Record<string, ("script" | "module" | "commonjs")[]>} The goals to try, by extension. */
const GOALS = {
  ".js": ["script", "commonjs", "module"],
  ".jsx": ["script", "commonjs", "module"],
  ".cjs": ["commonjs"],
  ".mjs": ["module"],
};

const TYPESCRIPT = [".ts", ".tsx", ".cts", ".mts"];

/**
 * Whether an oracle knows a file's extension.
 * @param {string} path
 * @returns {boolean}
 */
export function isSource(path) {
  return extname(path) in GOALS || TYPESCRIPT.includes(extname(path));
}

/**
 * Whether the nearest `package.json` makes modules of a folder's files.
 * @param {string} folder
 * @returns {boolean}
 */
function holdsModules(folder) {
  const manifest = join(folder, "package.json");
  if (basename(folder) === "node_modules") return false;
  if (existsSync(manifest)) return JSON.parse(readFileSync(manifest, "utf8")).type === "module";
  return dirname(folder) !== folder && holdsModules(dirname(folder));
}

/**
 * A file's tree with `loc`, `range` and comments, if an oracle can read it.
 * @param {string} path
 * @param {string} text
 * @returns {Reading | undefined}
 */
export function read(path, text) {
  // TypeScript does not ask the manifest about a declaration file.
  const isModule = /(?<!\.d)\.[jt]sx?$/.test(path) && holdsModules(dirname(path));
  if (TYPESCRIPT.includes(extname(path))) {
    const options = { filePath: path, jsx: path.endsWith("x"), loc: true, range: true, comment: true };
    const sourceType = isModule ? "module" : undefined;
    return attempt("typescript-estree", () => parseTypeScript(text, { ...options, sourceType }));
  }
  for (const [name, parser] of Object.entries({ acorn: Parser, "acorn-jsx": JsxParser })) {
    for (const sourceType of GOALS[isModule ? ".mjs" : extname(path)]) {
      const reading = attempt(name, () => {
        /** @type {import("acorn").Comment[]} */
        const comments = [];
        const extras = { allowHashBang: true, locations: true, ranges: true, onComment: comments };
        return { ...parser.parse(text, { ecmaVersion: "latest", sourceType, ...extras }), comments };
      });
      if (reading) return reading;
    }
  }
  return undefined;
}

/**
 * @param {string} name
 * @param {() => object} parse
 * @returns {Reading | undefined}
 */
function attempt(name, parse) {
  try {
    return { name, tree: parse() };
  } catch {
    return undefined;
  }
}
