// Compares a tree that was read from JSON with an oracle's.

/** @typedef {Record<string, unknown>} Fields */

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/**
 * What we must have for a property of the oracle's. JSON has no regular expressions and no BigInts, and
 * typescript-estree has offsets only in `range`.
 * @param {Fields} theirs
 * @param {string} key
 * @returns {unknown}
 */
function wanted(theirs, key) {
  const value = theirs[key];
  if (value instanceof RegExp || typeof value === "bigint") return null;
  // Acorn takes any token that ends in `n` for a BigInt, which acorn-jsx lets through for text such as "Open".
  if (key === "bigint" && theirs.type === "JSXText") return undefined;
  if (value === undefined && Array.isArray(theirs.range)) {
    if (key === "start") return theirs.range[0];
    if (key === "end") return theirs.range[1];
  }
  return value;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function brief(value) {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isObject(value) ? `${value.type ?? "an object"}` : `${JSON.stringify(value)}`.slice(0, 80);
}

/**
 * Describes a difference between two trees, if they have one. The order of properties makes none.
 * @param {Fields} ourTree
 * @param {object} theirTree
 * @returns {string | undefined}
 */
export function difference(ourTree, theirTree) {
  /** Pairs of objects, each with our nearest node above them. @type {[Fields, Fields, Fields][]} */
  const pending = [[ourTree, /** @type {Fields} */ (theirTree), ourTree]];
  for (let next; (next = pending.pop()); ) {
    const [ours, theirs, above] = next;
    const node = "type" in ours ? ours : above;
    for (const key of [...Object.keys(ours), ...Object.keys(theirs).filter((key) => !(key in ours))]) {
      const [our, their] = [ours[key], wanted(theirs, key)];
      if (isObject(our) && isObject(their) && Array.isArray(our) === Array.isArray(their)) {
        pending.push([our, their, node]);
      } else if (our !== their) {
        return `${node.type} at ${node.start}: \`${key}\` is ${brief(our)}, not ${brief(their)}`;
      }
    }
  }
  return undefined;
}
