// Where the items lie and how they look: on the map, or in a plot of two categories.
import { categoryColours, rampColours, swatch } from "./colours.js";
import { data } from "./data.js";
import { capitalised, element, range, ranked } from "./dom.js";
/** @import { Category } from "./data.js" */

/**
 * Places run from 0 to 1 across what the opening view shows, with y upwards. NaN is nowhere.
 * @typedef {object} Places
 * @property {Float64Array} x
 * @property {Float64Array} y
 * @property {number} aspect Width over height, or 0 to fill any frame.
 * @property {Axis[]} axes None, or x and y.
 *
 * @typedef {{title: string, valueAt: (place: number) => number, placeOf: (value: number) => number}} Axis
 *
 * @typedef {object} Look
 * @property {number[]} colours
 * @property {number[]} sizes In parts of the space between dots.
 * @property {number[]} layers The items from the bottom up.
 * @property {number[]} naming The items in the order in which they get their names.
 * @property {(item: number) => boolean} isAside Whether it gets its name only from close by.
 * @property {{category: Category, x: number, y: number}[]} regions
 * @property {(Node | string)[]} key What the colours mean, where the panel does not say.
 */

const REGION_CELLS = 24;
const MOST_REGIONS = 24;

/**
 * The extent of the values, but for a few strays that would leave the rest crowded.
 * @param {Float64Array} values
 */
function extent(values) {
  const sorted = values.filter((value) => !isNaN(value)).sort();
  const strays = Math.floor(sorted.length / 200);
  const [low = 0, high = 0] = [sorted[strays], sorted[sorted.length - 1 - strays]];
  const near = sorted.filter((value) => Math.abs(2 * value - low - high) <= 1.3 * (high - low));
  const span = near[near.length - 1] - near[0];
  return span > 0 ? { low: near[0], span } : { low: low - 0.5, span: 1 };
}

/** @returns {Places | undefined} */
export function mapPlaces() {
  if (!data.raw.map) return undefined;
  const [x, y] = ["x", "y"].map((name) => data.byItem(data.raw.map, name));
  const [across, up] = [extent(x), extent(y)];
  return {
    x: x.map((value) => (value - across.low) / across.span),
    y: y.map((value) => (value - up.low) / up.span),
    aspect: across.span / up.span,
    axes: [],
  };
}

/**
 * The plot shows what kin-correlate measures: square roots where each row's values add up to 1.
 * @param {Category[]} pair
 * @returns {Places}
 */
export function pairPlaces(pair) {
  const { plot, plotName, values } = data.raw;
  const cells = plot.length ? plot : values;
  /** @param {number} item */
  const sum = (item) =>
    data.columns.reduce((total, one) => total + data.value(item, one, cells), 0);
  const power = data.names.some((_, item) => Math.abs(sum(item) - 1) > 0.02) ? 1 : 2;
  const measure =
    (plot.length ? capitalised(plotName) : data.measure) + (power > 1 ? ", square-root scale" : "");
  const [across, up] = pair.map((category) => {
    const own = Float64Array.from(data.names, (_, item) => data.value(item, category, cells));
    const low = own.reduce(
      (least, value) => (value < least ? value : least),
      power > 1 ? 0 : Infinity,
    );
    const span = own.reduce((most, value) => (value - low > most ? value - low : most), 0) || 1;
    /** @type {Axis} */
    const axis = {
      title: `${category.name} · ${measure}`,
      valueAt: (place) => low + span * place ** power,
      placeOf: (value) => ((value - low) / span) ** (1 / power),
    };
    return { axis, places: own.map(axis.placeOf) };
  });
  return { x: across.places, y: up.places, aspect: 0, axes: [across.axis, up.axis] };
}

/**
 * The category that gives each item its colour. Of several labels it is the one that the item has
 * most of, with some allowance for rare ones, or the commonest label would colour everything.
 * @returns {(Category | undefined)[]}
 */
function leadingCategories() {
  return data.labels.map((labels, item) => {
    const candidates = data.hasLabels ? labels : data.columns;
    /** @param {Category} category */
    const claim = (category) =>
      data.value(item, category) / Math.sqrt(category.members.length || 1);
    return candidates.reduce(
      (best, other) => (claim(other) > claim(best) ? other : best),
      candidates[0],
    );
  });
}

/**
 * Where each category is at home: the spot where it is densest and purest, if it leads there.
 * @param {Places} places
 * @param {(Category | undefined)[]} leading
 */
function findRegions({ x, y }, leading) {
  /** @type {Map<number, number[]>} Each item is in the four cells around it, which overlap. */
  const cells = new Map();
  for (const item of range(x.length).filter((one) => leading[one] && !isNaN(x[one] + y[one]))) {
    const corner = Math.floor(x[item] * REGION_CELLS) * 1e4 + Math.floor(y[item] * REGION_CELLS);
    for (const cell of [corner, corner + 1, corner + 1e4, corner + 1e4 + 1])
      if (!cells.get(cell)?.push(item)) cells.set(cell, [item]);
  }
  const spots = [...cells.values()].flatMap((items) =>
    [...new Set(items.flatMap((item) => leading[item] ?? []))].flatMap((category) => {
      const own = items.filter((item) => leading[item] === category);
      const purity = own.length / items.length;
      const [left, top] = [x, y].map(
        (at) => own.reduce((sum, item) => sum + at[item], 0) / own.length,
      );
      return purity < 0.3 || own.length < 3
        ? []
        : { category, x: left, y: top, claim: own.length * purity ** 2 };
    }),
  );
  spots.sort((a, b) => b.claim - a.claim);
  const best = [...new Set(spots.map(({ category }) => category))].slice(0, MOST_REGIONS);
  return best.flatMap((category) => spots.find((spot) => spot.category === category) ?? []);
}

/**
 * Dots are larger the better known they are, and the more of the frame the items spread over.
 * @param {number[]} known
 * @param {Places} places
 */
function dotSizes(known, { x, y, axes }) {
  const side = Math.sqrt(x.length);
  const cells = new Set(
    x.map((_, item) => Math.floor(x[item] * side) * 1e4 + Math.floor(y[item] * side)),
  );
  const spread = axes.length ? 0.85 : (cells.size / x.length) ** 0.25;
  const most = known.reduce((a, b) => Math.max(a, b), 1);
  const sizes = known.map((size) => 0.75 + 1.35 * Math.sqrt(Math.max(size, 0) / most));
  const mean = sizes.reduce((a, b) => a + b) / sizes.length;
  return sizes.map((size) => (spread * size) / mean);
}

/**
 * @param {Category} category
 * @param {number[]} known
 * @param {number[]} sizes
 * @returns {Look}
 */
function rampLook(category, known, sizes) {
  const items = range(known.length);
  const values = items.map((item) => data.value(item, category) || 0);
  const [low, high] = [Math.min, Math.max].map((end) => values.reduce((a, b) => end(a, b), 0));
  const shares = values.map((value) => (value - low) / (high - low) || 0);
  return {
    colours: rampColours(shares),
    sizes: sizes.map((size, item) => size * (0.8 + 0.6 * shares[item])),
    layers: ranked(items, (item) => shares[item]).reverse(),
    naming: ranked(items, (item) => known[item] * shares[item] ** 4),
    isAside: (item) => shares[item] < 0.25,
    regions: [],
    key: [`${data.measure} ${data.shown(low)}`, element("i", { class: "ramp" }), data.shown(high)],
  };
}

/**
 * @param {Places} places
 * @param {Category[]} chosen None, one to colour by, or the two of a plot.
 * @returns {Look}
 */
export function lookOf(places, chosen) {
  const known = Array.from(data.sizes, (size) => size || 1);
  const sizes = dotSizes(known, places);
  const [a, b] = chosen;
  if (a && !b && a.column >= 0) return rampLook(a, known, sizes);

  const slot = range(3).find((free) => chosen.every((one) => one.slot !== free)) ?? 0;
  const both = { name: "both", column: -1, members: [], slot };
  const leading = leadingCategories().map((own, item) => {
    const held = chosen.filter((one) => one === own || data.labels[item].includes(one));
    return !a ? own : held.length > 1 ? both : held.at(0);
  });
  const keyed = [...chosen, both, undefined].filter((one) => leading.includes(one));
  const rest = a ? "others" : `no ${data.words.label}`;
  /** @param {number} item */
  const interest = (item) =>
    b ? (places.x[item] + places.y[item]) ** 4 : Number(!a || Boolean(leading[item]));
  const items = range(known.length);
  return {
    colours: categoryColours(leading),
    sizes,
    layers: ranked(items, (item) => Number(Boolean(leading[item]))).reverse(),
    naming: ranked(items, (item) => known[item] * interest(item)),
    isAside: (item) => interest(item) === 0,
    regions: b ? [] : findRegions(places, leading),
    key: keyed.map((one) => element("span", {}, swatch(one), one?.name ?? rest)),
  };
}
