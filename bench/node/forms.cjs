// A parser whose input is reached through each form of function and call that a streaming build rewrites.

let rest = "";
let taken = 0;

/** @returns {string | null} */
const more = () => null;

function next() {
  if (rest === "") rest = more() ?? "";
  if (rest === "") throw new RangeError(`the input ends after ${taken} characters`);
  const first = rest[0];
  rest = rest.slice(1);
  taken++;
  return first;
}

class Base {take() {
    return next();
  }
}

class Reader extends Base {
  field = () => this.#hidden()
  take() {
    return super.take().toUpperCase();
  }
  constructor() {
    super()
    this.first = next();
  }
  #hidden() {
    return this.take();
  }
  static make() {
    return new Reader();
  }
}

/** @constructor */
function Pair() {
  this.both = [next(), next()];
}

const table = {
  /** @param {number} count @returns {string} */
  several(count) {
    return count > 0 ? next() + this.several(count - 1) : "";
  },
  /** @param {boolean} isLast @returns {string} */
  twice: function again(isLast = false) {
    /** @type {string} */
    const first = next();
    return isLast ? first : first + `${Reflect.apply(String, null, [again.call(null, true)])}`;
  },
};

/** @param {() => string} read */
function through(read) {
  try {
    return read();
  } finally {
    taken += 100;
  }
}

/** @param {string} text */
exports.parse = function (text) {
  rest = text;
  taken = 0;
  const reader = Reader.make();
  const key = /** @type {"several"} */ ("several");
  const results = [reader.first, reader.field(), new Pair().both, table[key](2), table?.twice(), through(next)];
  results.push((next() && next()) || next(), next() < "m" ? next() : "", `${next()}`);
  try {
    for (;;) next();
  } catch (error) {
    return [results, String(error)];
  }
};

exports.parseInCallback = () => [1, 2]["map"](next);
