// The view lives in the address, and nowhere else, so that links, reload and Back all restore it.

/**
 * @typedef {object} View
 * @property {string} [item]
 * @property {string} [category] It colours the map.
 * @property {string} [versus] A second category, against which the first is plotted.
 * @property {string} [colour] "highest" colours each item by its highest value, not by its label.
 * @property {string} [at] The camera's x,y,zoom.
 * @property {string} [section]
 */

const VIEW_PARTS = /** @type {const} */ (["item", "category", "versus", "colour", "at", "section"]);

// The state of steps in the history that the page has shown before.
const SEEN = "seen";

// Whether the address was typed or pasted just now. It says so only once.
export function isFreshAddress() {
  const isFresh = history.state !== SEEN;
  history.replaceState(SEEN, "");
  return isFresh;
}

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

/** @param {View} view Becomes a step in the history. */
export function go(view) {
  if (addressOf(view) !== addressOf(viewOf())) history.pushState(SEEN, "", addressOf(view));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {View} change Something that already shows, and that Back should skip. */
export function amend(change) {
  history.replaceState(SEEN, "", addressOf({ ...viewOf(), ...change }));
}
