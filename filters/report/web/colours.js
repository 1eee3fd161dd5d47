// The colours of items. All come from the style sheet, which has them for light and for dark.
import { clamp, element, range } from "./dom.js";

const PALETTE_SIZE = 20;
const RAMP_STOPS = 5;

/** @param {string} name Of a custom property. */
export const themed = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();
/** @param {string} name */
export const themedRgb = (name) => parseInt(themed(name).slice(1), 16);
/** @param {{slot: number} | undefined} category */
export const colourName = (category) =>
  category ? `--c${category.slot % PALETTE_SIZE}` : "--no-label";
/** @param {{slot: number} | undefined} category */
export const swatch = (category) =>
  element("i", { class: "swatch", style: `color:var(${colourName(category)})` });

/** @param {({slot: number} | undefined)[]} categories */
export function categoryColours(categories) {
  const palette = new Map([...new Set(categories)].map((one) => [one, themedRgb(colourName(one))]));
  return categories.map((category) => palette.get(category) ?? 0);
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
