"use strict";

/** @constructor @param {string} text */
function Calculator(text) {
  this.text = text;
  this.at = 0;
  this.depth = 0; // #build debug
}

/** The next character's code. @returns {number} */
Calculator.prototype.peek = function () {
  if (this.at === this.text.length) this.refill(); // #build streaming
  check(this.at <= this.text.length, "it has passed the end"); // #build debug
  return this.at < this.text.length ? this.text.charCodeAt(this.at) : END;
};

Calculator.prototype.refill = function () {
  this.text = more() ?? "";
  this.at = 0;
};

/** Takes a character, if it comes after any spaces. @param {number} code @returns {boolean} */
Calculator.prototype.eat = function (code) {
  while (this.peek() === SPACE) this.at++;
  return this.peek() === code && ++this.at > 0;
};

/** `a + b - c` @returns {number} */
Calculator.prototype.sum = function () {
  let value = this.product();
  for (;;) {
    if (this.eat(PLUS)) value += this.product();
    else if (this.eat(MINUS)) value -= this.product();
    else return value;
  }
};

/** `a * b / c` @returns {number} */
Calculator.prototype.product = function () {
  let value = this.operand();
  for (;;) {
    if (this.eat(TIMES)) value *= this.operand();
    else if (this.eat(DIVIDE)) value /= this.operand();
    else return value;
  }
};

/** `-a`, `(a)`, `12` @returns {number} */
Calculator.prototype.operand = function () {
  return this.eat(MINUS) ? -this.operand() : this.eat(OPEN) ? this.group() : this.number();
};

/** @returns {number} */
Calculator.prototype.group = function () {
  check(++this.depth < 1000, "it may be looping"); // #build debug
  const value = this.sum();
  this.depth--; // #build debug
  if (!this.eat(CLOSE)) throw new SyntaxError("expected `)`");
  return value;
};

/** @returns {number} */
Calculator.prototype.number = function () {
  if (!isDigit(this.peek())) throw new SyntaxError("expected a number");
  let value = 0;
  while (isDigit.call(this, this.peek())) { // #build call
    value = value * 10 + (this.text.charCodeAt(this.at++) - ZERO);
  }
  return value;
};

/** @param {string} text @returns {number} */
function calculate(text) {
  const calculator = new Calculator(text);
  const value = calculator.sum();
  if (calculator.peek() !== END) throw new SyntaxError("expected an operator");
  return value;
}

module.exports = { calculate };
