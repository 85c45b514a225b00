// Compares `plaice parse --format estree` with the oracles, for every file in a folder.
//
//     npm run estree -- FOLDER [--plaice PROGRAM] [--show COUNT]

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

import { difference } from "./difference.js";
import { isSource, read } from "./oracles.js";
import { settings } from "./settings.js";

/** So many files are given to one run of the command. */
const BATCH = 100;

/**
 * Our JSON for each of some files.
 * @param {string} program
 * @param {string[]} paths
 * @returns {Buffer[]}
 */
function ourLines(program, paths) {
  const options = ["parse", "--format", "estree", "--loc", "--range", "--comments"];
  const { error, stdout, stderr } = spawnSync(program, [...options, ...paths], { maxBuffer: Infinity });
  if (error) throw error;
  const lines = [];
  for (let start = 0, end; (end = stdout.indexOf("\n", start)) >= 0; start = end + 1) {
    lines.push(stdout.subarray(start, end));
  }
  if (lines.length !== paths.length) throw new Error(`${lines.length} trees for ${paths.length} files:\n${stderr}`);
  return lines;
}

const { folder, plaice, show } = settings("estree");
const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && isSource(entry.name))
  .map((entry) => join(entry.parentPath, entry.name))
  .sort();

/** @type {Record<string, { read: number, equal: number }>} */
const counts = {};
let [unread, different] = [0, 0];
for (let first = 0; first < paths.length; first += BATCH) {
  const batch = paths.slice(first, first + BATCH);
  const lines = ourLines(plaice, batch);
  for (const [index, path] of batch.entries()) {
    const oracle = read(path, readFileSync(path, "utf8"));
    if (!oracle) {
      unread += 1;
      continue;
    }
    const count = (counts[oracle.name] ??= { read: 0, equal: 0 });
    const ours = JSON.parse(lines[index].toString());
    const found = ours ? difference(ours, oracle.tree) : "we refuse the file";
    count.read += 1;
    if (!found) count.equal += 1;
    else if (++different <= show) console.log(`${relative(folder, path)}: ${found}`);
  }
}
console.table(counts);
console.log(`${paths.length} files: ${different} differ, and no oracle reads ${unread}`);
process.exitCode = different > 0 || unread === paths.length ? 1 : 0;
