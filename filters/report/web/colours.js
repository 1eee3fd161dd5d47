// The colours of items. All come from the style sheet, which has them for light and for dark.
import { clamp, element, range } from "./dom.js";
/** @import { Category, Data } from "./data.js" */

const PALETTE_SIZE = 20;
const RAMP_STOPS = 5;

/** @param {string} name Of a custom property. */
export const themed = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();
/** @param {string} name */
export const themedRgb = (name) => parseInt(themed(name).slice(1), 16);
/** @param {Category} category */
export const colourName = ({ slot }) => `--c${slot % PALETTE_SIZE}`;
/** @param {Category} category */
export const swatch = (category) =>
  element("i", { class: "swatch", style: `background:var(${colourName(category)})` });

/**
 * The category that gives each item its colour. Of several labels it is the one that the item has
 * most of, with some allowance for rare ones, or the commonest label would colour everything.
 * @param {Data} data
 * @param {boolean} byHighest Whether to go by values alone.
 * @returns {(Category | undefined)[]}
 */
export function leadingCategories(data, byHighest) {
  return data.labels.map((labels, item) => {
    const candidates = byHighest ? data.columns : labels;
    /** @param {Category} category */
    const claim = (category) =>
      data.value(item, category) / (byHighest ? 1 : Math.sqrt(category.members.length));
    return candidates.reduce(
      (best, other) => (claim(other) > claim(best) ? other : best),
      candidates[0],
    );
  });
}

/** @param {(Category | undefined)[]} leading */
export function categoryColours(leading) {
  const palette = range(PALETTE_SIZE).map((slot) => themedRgb(`--c${slot}`));
  const none = themedRgb("--no-label");
  return leading.map((category) => (category ? palette[category.slot % PALETTE_SIZE] : none));
}

/** @param {number[]} shares From 0 to 1. */
export function rampColours(shares) {
  const stops = range(RAMP_STOPS).map((stop) => themedRgb(`--ramp${stop}`));
  return shares.map((share) => {
    const place = clamp(share || 0, 0, 1) * (RAMP_STOPS - 1);
    const below = Math.min(Math.floor(place), RAMP_STOPS - 2);
    let rgb = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      const from = (stops[below] >> shift) & 255;
      rgb |= (from + (((stops[below + 1] >> shift) & 255) - from) * (place - below)) << shift;
    }
    return rgb;
  });
}
