// The view lives in the address, and the reader's place in it in the history's state, so that
// links, reload and Back all restore them.
import { all } from "./dom.js";

/**
 * @typedef {object} View
 * @property {string} [item]
 * @property {string} [category] It colours the map, and an item's details say why it is there.
 * @property {string} [versus] A second category, against which the first is plotted.
 * @property {string} [at] The camera's x,y,zoom.
 * @property {string} [section]
 *
 * @typedef {object} Place
 * @property {number} [top] How far the window is scrolled.
 * @property {number} [panelTop]
 * @property {{href: string, nth: number}} [link] The one that has the focus.
 * @property {Record<string, {shown: number, column: number, sign: number}>} [tables] By name.
 */

const VIEW_PARTS = /** @type {const} */ (["item", "category", "versus", "at", "section"]);

/** @returns {View} */
export function viewOf(hash = location.hash) {
  const parts = new URLSearchParams(hash.slice(1).replace(/^section-/, "section="));
  return Object.fromEntries(VIEW_PARTS.map((part) => [part, parts.get(part) || undefined]));
}

/** @param {View} view */
export function addressOf(view) {
  const given = VIEW_PARTS.filter((part) => view[part]);
  const spelt = given.map((part) => `${part}=${encodeURIComponent(view[part] ?? "")}`);
  return "#" + spelt.join("&").replaceAll("%2C", ",");
}

/** @returns {Place} */
export const placeOf = () => history.state ?? {};
/** @param {Place} change */
export const remember = (change) => history.replaceState({ ...placeOf(), ...change }, "");
/** @param {string} href */
const linksTo = (href) => all(document, `a[href="${CSS.escape(href)}"]`);

export function notePlace() {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const href = focused.getAttribute("href");
  const link = href ? { href, nth: linksTo(href).indexOf(focused) } : undefined;
  remember({ top: scrollY, panelTop: document.getElementById("panel")?.scrollTop, link });
}

/** @param {Place} place */
export function returnTo({ top, panelTop, link }) {
  document.getElementById("panel")?.scrollTo({ top: panelTop });
  scrollTo({ top });
  if (link) linksTo(link.href)[link.nth]?.focus({ preventScroll: true });
}

/** @param {View} view Becomes a step in the history. */
export function go(view) {
  notePlace();
  if (addressOf(view) !== addressOf(viewOf()))
    history.pushState({ tables: placeOf().tables }, "", addressOf(view));
  dispatchEvent(new Event("view"));
}

/** @param {View} change Something that already shows, and that Back should skip. */
export function amend(change) {
  history.replaceState(placeOf(), "", addressOf({ ...viewOf(), section: "", ...change }));
}
