"use strict";
// Elements and numbers. Text from a report only ever becomes text nodes and attribute values.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {Element} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
const svg = (tag, attributes, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} selector */
const find = (selector) => /** @type {HTMLSelectElement} */ (document.querySelector(selector));

/** @param {string[]} headings @param {string[][]} rows @param {string[]} classes */
function table(headings, rows, classes = []) {
  const body = rows.map((row, index) => html("tr", { class: classes[index] ?? "" }, ...row.map((cell) => html("td", {}, cell))));
  return html("table", {}, html("tr", {}, ...headings.map((heading) => html("th", {}, heading))), ...body);
}

/** @param {string} title @param {string} about @param {Element[]} contents */
const card = (title, about, contents) =>
  html("div", { class: "card" }, html("h3", {}, title), html("p", { class: "quiet" }, about.replaceAll("`", "")), ...contents);

/** @param {number} value @param {string[]} units Each is a thousand of the one before. */
function scaled(value, units) {
  const step = Math.max(0, Math.min(Math.floor(Math.log10(value) / 3 + 1e-9), units.length - 1));
  return `${Number((value / 1000 ** step).toPrecision(3))} ${units[step]}`;
}

/** @param {number} nanoseconds */
const duration = (nanoseconds) => scaled(nanoseconds, ["ns", "µs", "ms", "s"]);

/** @param {number} bytes */
const size = (bytes) => scaled(bytes, ["B", "KB", "MB", "GB"]);
