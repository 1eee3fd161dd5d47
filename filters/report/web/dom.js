// Making elements. Names only ever become text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => void} act
 * @param {Record<string, string>} attributes
 */
export function button(text, act, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

const thousands = new Intl.NumberFormat("en");
/** @param {number} count */
export const counted = (count) => thousands.format(count);
/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, i) => i);
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * Highest first and NaN last. Ties keep their order.
 * @param {number[]} numbers
 * @param {(number: number) => number} score
 */
export function ranked(numbers, score) {
  const scores = numbers.map(score).map((value) => (isNaN(value) ? -Infinity : value));
  return range(numbers.length)
    .sort((a, b) => scores[b] - scores[a] || a - b)
    .map((i) => numbers[i]);
}
