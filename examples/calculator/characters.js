/*! A calculator that shows each pass of `plaice build`. MIT or Apache-2.0. */
"use strict";

const END = -1;
const SPACE = 32;
const OPEN = 40;
const CLOSE = 41;
const TIMES = 42;
const PLUS = 43;
const MINUS = 45;
const DIVIDE = 47;
const ZERO = 48;
const NINE = ZERO + 9;

/** @this {unknown} @param {number} code */
function isDigit(code) {
  return code >= ZERO && code <= NINE;
}

/** @param {boolean} holds @param {string} what */
function check(holds, what) {
  if (!holds) throw new Error(`the calculator is broken: ${what}`);
}

/**
 * Asks for more input. A whole text has none, and in a stream this body does not run.
 * @returns {string | null}
 */
function more() {
  return null;
}
