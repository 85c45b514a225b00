// The arguments that all comparisons take.

import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

/**
 * @param {string} script
 * @returns {{ folder: string, plaice: string, show: number }}
 */
export function settings(script) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      plaice: { type: "string", default: join(import.meta.dirname, "../../target/release/plaice") },
      show: { type: "string", default: "20" },
    },
  });
  if (positionals.length !== 1) throw new Error(`usage: npm run ${script} -- FOLDER [--plaice PROGRAM] [--show COUNT]`);
  // npm runs a script in its package, and says here where it was called.
  const base = process.env.INIT_CWD ?? ".";
  return { folder: resolve(base, positionals[0]), plaice: resolve(base, values.plaice), show: Number(values.show) };
}
