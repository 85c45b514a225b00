// Holds what `plaice build` makes of real packages against the originals, and with --time measures each pass.
//
// Usage: node builds.js PROGRAM [--time]

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const require = createRequire(import.meta.url);
const program = path.resolve(process.argv[2]);
// It lies here so that a built package finds its dependencies.
const scratch = fs.mkdtempSync(path.join(import.meta.dirname, "node_modules", ".builds-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
let count = 0;

/** @param {string} name */
const read = (name) => fs.readFileSync(require.resolve(name), "utf8");

/** @param {string} text */
function saved(text) {
  const file = path.join(scratch, `${count++}.cjs`);
  fs.writeFileSync(file, text);
  return file;
}

/** @param {string[]} files @param {...string} options */
function build(files, ...options) {
  const out = saved("");
  execFileSync(program, ["build", ...files, "-o", out, ...options]);
  return out;
}

/** A package's source with a hook put in. @param {string} name @param {string} place @param {string} code */
function withHook(name, place, code) {
  assert.ok(read(name).includes(place));
  return saved(read(name).replace(place, code));
}

/** @param {() => unknown} run */
function outcome(run) {
  try {
    return JSON.stringify(run(), (_, value) => (typeof value === "bigint" ? `${value}n` : value));
  } catch (error) {
    return `throws ${/** @type {Error} */ (error).message}`;
  }
}

/** @param {string} name @param {any} original @param {any} built @param {((library: any) => unknown)[]} jobs */
function compare(name, original, built, jobs) {
  for (const job of jobs) assert.ok(outcome(() => job(built)) === outcome(() => job(original)), `${name}: ${job}`);
  assert.ok(!outcome(() => jobs[0](built)).startsWith("throws"));
  console.log(`${name}: as before`);
}

/**
 * Feeds each text to a stream of its own, a character at a time and in turns.
 * @param {string} name @param {any} library @param {(text: string) => unknown} parse
 * @param {(text: string) => unknown} whole @param {string[]} texts
 */
function compareStreams(name, library, parse, whole, texts) {
  const streams = texts.map(() => library.createStream(parse, ""));
  for (let at = 0; texts.some((text) => at < text.length); at++) {
    texts.forEach((text, index) => at < text.length && outcome(() => streams[index].feed(text[at])));
  }
  texts.forEach((text, index) => assert.equal(outcome(streams[index].end), outcome(() => whole(text)), `${name}: ${text.slice(0, 60)}`));
  assert.ok(!outcome(streams[0].end).startsWith("throws"));
  console.log(`${name}: ${texts.length} streams at once give what whole texts give`);
}

const scripts = [read("acorn"), read("lodash"), "class A { b() { return `c${/d/g}` } }", "a = (b;"];
const typescript = require.resolve("typescript");
const jsonParser = "json-bigint/lib/parse.js";
const calculator = ["characters.js", "parser.js"].map((name) => path.join(import.meta.dirname, "../../examples/calculator", name));

/** Checks and compiles a program. @param {any} ts */
function compile(ts) {
  const options = { allowJs: true, checkJs: true, declaration: true, target: 1, outDir: "out", types: [] };
  const host = ts.createCompilerHost(options);
  host.getDefaultLibLocation = () => path.dirname(typescript);
  host.getDefaultLibFileName = () => path.join(path.dirname(typescript), "lib.es5.d.ts");
  const compiler = ts.createProgram([acornCopy, ...calculator], options, host);
  /** @type {string[]} */
  const output = ts.getPreEmitDiagnostics(compiler).map((/** @type {any} */ found) => ts.flattenDiagnosticMessageText(found.messageText, "\n"));
  compiler.emit(undefined, (/** @type {string} */ _, /** @type {string} */ text) => output.push(text));
  assert.ok(output.join().length > 100_000);
  return output;
}
const acornCopy = saved(read("acorn"));

/** @param {object} options */
const parses = (options) => scripts.map((text) => (/** @type {any} */ parser) => parser.parse(text, options));
const acornJobs = parses({ ecmaVersion: "latest", locations: true });
const people = Array.from({ length: 50 }, (_, n) => ({ id: n, name: `näme ${n % 7}`, tags: [[n], [n % 3, [NaN]]] }));

compare("typescript.js", require(typescript), require(build([typescript])), [compile]);
compare("acorn", require("acorn"), require(build([require.resolve("acorn")])), acornJobs);
compare("lodash", require("lodash"), require(build([require.resolve("lodash")])), [
  (_) => _.template("<% _.each(all, (one) => { %><%- one.name %><% }) %>")({ all: people }),
  (_) => _(people).groupBy("name").mapValues((/** @type {any} */ group) => _.sumBy(group, "id")).toPairs().orderBy(1, "desc").value(),
  (_) => [_.isEqual(_.cloneDeep(people), people), _.curry(_.clamp)(5, _, 3), _.partialRight(_.flattenDepth, 2)(people[5].tags), _.VERSION],
  // Each function is given each pair of some values.
  (_) => {
    const values = () => [undefined, 3, -1.5, "Déjà vu_x", [3, 1, [2], 1], { a: 1, b: { c: 2 } }];
    const names = Object.keys(_).filter((name) => !/random|sample|shuffle|now|uniqueId|delay|defer|noConflict|mixin|runInContext/.test(name));
    return names.map((name) => values().map((one, i) => values().map((other) => outcome(() => _[name](values()[i] ?? one, other)))));
  },
]);

const esprima = require.resolve("esprima");
const acornClosure = build([require.resolve("acorn")], "--closure", "Parser");
const esprimaClosure = build([esprima], "--closure", "Parser,Scanner");
compare("acorn as a closure", require("acorn"), require(acornClosure), acornJobs);
compare("esprima as closures", require(esprima), require(esprimaClosure), parses({ loc: true, tokens: true }));

const refill = "for (var c; this.index + 16 > this.length && (c = more()) !== null; this.lineNumber ||= 1) this.length = (this.source += c).length;";
const hookedEsprima = withHook("esprima", "return this.index >= this.length;", `${refill} return this.index >= this.length;`);
const esprimaStream = require(build([hookedEsprima], "--streaming", "more"));
compareStreams("esprima", esprimaStream, esprimaStream.parse, require(esprima).parse, [scripts[0].slice(0, scripts[0].indexOf("  // This file was generated", 2000)) + "}))", read(jsonParser), ...scripts.slice(2)]);

const hookedJson = withHook(jsonParser, "ch = text.charAt(at);", 'if (at >= text.length) text += more() ?? ""; ch = text.charAt(at);');
const json = require(build([hookedJson], "--streaming", "more"));
const makeParser = require(jsonParser);
compareStreams("json-bigint", json, (text) => json()(text), makeParser(), [JSON.stringify(people), "[1e3, 12345678901234567890123]", "[1,"]);

const sums = ["(1 + 22) * -3 / 4 - 5", "2 * (3 + (4", "1 1"];
const plain = require(build(calculator, "--keep", "debug"));
for (const options of [[], ["--closure", "Calculator"]]) {
  const streaming = require(build(calculator, "--streaming", "more", ...options));
  compareStreams(["the calculator", ...options].join(" "), streaming, streaming.calculate, plain.calculate, sums);
}
assert.equal(plain.calculate(sums[0]), -22.25);

const forms = require(build([path.join(import.meta.dirname, "forms.cjs")], "--streaming", "more"));
compareStreams("every form of function", forms, forms.parse, forms.parse, ["abcdefghijklmnopqrstuvwxyz", "0123456789012345678901234567890", "abc"]);
assert.throws(() => forms.createStream(forms.parseInCallback), /cannot be resumed/);

const failing = build([...calculator, saved('"use strict";\n// A comment\n\n  calculate("(1");')], "--closure", "Calculator");
const trace = spawnSync(process.execPath, ["--enable-source-maps", failing], { encoding: "utf8" }).stderr;
const lines = fs.readFileSync(calculator[1], "utf8").split("\n");
const line = lines.findIndex((text) => text.includes("expected `)`"));
assert.ok(trace.includes(`parser.js:${line + 1}:${lines[line].indexOf("new") + 1}`) && /\d+\.cjs:4:3/.test(trace), trace);
console.log("a stack trace has the original lines and columns");

/** The medians, in milliseconds, of jobs that take turns. @param {Record<string, () => unknown>} jobs */
function time(jobs, rounds = 15) {
  /** @type {number[][]} */
  const samples = Object.values(jobs).map(() => []);
  for (let round = 0; round < rounds; round++) {
    Object.values(jobs).forEach((job, index) => {
      const start = performance.now();
      job();
      samples[index].push(performance.now() - start);
    });
  }
  Object.keys(jobs).forEach((name, index) => console.log(`| ${name} | ${samples[index].sort((a, b) => a - b)[rounds >> 1].toFixed(1)} |`));
  console.log();
}

if (process.argv.includes("--time")) {
  const long = Array(40_000).fill(sums[0]).join(" + ");
  /** @param {...string} options */
  const calculation = (...options) => require(build(calculator, ...options)).calculate.bind(null, long);
  const streaming = require(build(calculator, "--streaming", "more"));
  time({
    "calculator, concatenated": calculation("--skip", "macros,strip,inline"),
    "+ line macros": calculation("--skip", "strip,inline"),
    "+ stripping": calculation("--skip", "inline"),
    "+ constants": calculation(),
    "+ closure": calculation("--closure", "Calculator"),
    "+ streaming, with no closure": () => {
      const stream = streaming.createStream(streaming.calculate, "");
      for (let at = 0; at < long.length; at += 65536) stream.feed(long.slice(at, at + 65536));
      stream.end();
    },
  });

  /** @param {string} file */
  const parsing = (file) => require(file).parse.bind(require(file).Parser, scripts[1], { ecmaVersion: "latest" });
  const esprimaJob = (/** @type {any} */ library) => () => library.parse(scripts[1]);
  time({
    "acorn on lodash.js": parsing(require.resolve("acorn")),
    "+ passes 1 to 4": parsing(build([require.resolve("acorn")])),
    "+ closure": parsing(acornClosure),
  });
  time({ "esprima on lodash.js": esprimaJob(require(esprima)), "+ closures": esprimaJob(require(esprimaClosure)), "+ streaming, with no closure": esprimaJob(esprimaStream) });
}
