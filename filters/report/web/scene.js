// Where the items lie and how they look: on the map, or in a plot of two categories.
import { categoryColours, leadingCategories, rampColours } from "./colours.js";
import { range } from "./dom.js";
/** @import { Category, Data } from "./data.js" */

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
 * @property {number[]} radii In parts of the space between dots.
 * @property {number[]} layers The items from the bottom up.
 * @property {number[]} naming The items in the order in which they get their names.
 * @property {(item: number) => boolean} isAside Whether it gets its name only from close by.
 * @property {{category: Category, x: number, y: number}[]} regions
 * @property {number[]} scale The values at the ends of the colours' ramp, if there is one.
 */

const REGION_CELLS = 40;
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

/**
 * @param {Data} data
 * @returns {Places | undefined}
 */
export function mapPlaces({ map, names }) {
  if (!map) return undefined;
  const [x, y] = ["x", "y"].map((name) => map.byItem(map.column(name), names.length));
  const [across, up] = [extent(x), extent(y)];
  return {
    x: x.map((value) => (value - across.low) / across.span),
    y: y.map((value) => (value - up.low) / up.span),
    aspect: across.span / up.span,
    axes: [],
  };
}

/**
 * @param {Data} data
 * @param {Category} category
 */
function valuesOf(data, category) {
  const values = Float64Array.from(data.names, (_, item) => data.value(item, category));
  const low = values.reduce((least, value) => (value < least ? value : least), 0);
  const high = values.reduce((most, value) => (value > most ? value : most), 0);
  // A rare category would be lost on the scale of a whole bar.
  return {
    values,
    low,
    high: high > 0.8 * data.raw.full ? Math.max(high, data.raw.full) : high || 1,
  };
}

/**
 * @param {Data} data
 * @param {Category[]} pair
 * @returns {Places}
 */
export function pairPlaces(data, pair) {
  const both = pair.map((category) => valuesOf(data, category));
  // Probabilities crowd at 0, and square roots spread them out.
  const areCrowded = both.some(
    ({ values, high }) => values.filter((value) => value < high / 4).length > values.length / 2,
  );
  const power = areCrowded && both.every(({ low }) => low === 0) ? 2 : 1;
  /** @type {Axis[]} */
  const axes = both.map(({ low, high }, i) => ({
    title: pair[i].name,
    valueAt: (place) => low + (high - low) * place ** power,
    placeOf: (value) => ((value - low) / (high - low)) ** (1 / power),
  }));
  const [x, y] = both.map(({ values }, i) => values.map(axes[i].placeOf));
  return { x, y, aspect: 0, axes };
}

/**
 * Where each category is at home: the spot where it is densest and purest, if it leads there.
 * @param {Places} places
 * @param {(Category | undefined)[]} leading
 */
function findRegions({ x, y }, leading) {
  const side = REGION_CELLS + 5;
  /** @type {Map<Category, Float32Array>} */
  const grids = new Map();
  const everyone = new Float32Array(side * side);
  leading.forEach((category, item) => {
    if (!category || !(Math.abs(x[item] - 0.5) <= 0.5 && Math.abs(y[item] - 0.5) <= 0.5)) return;
    const grid = grids.get(category) ?? new Float32Array(side * side);
    grids.set(category, grid);
    const corner = Math.round(y[item] * REGION_CELLS) * side + Math.round(x[item] * REGION_CELLS);
    for (let i = 0; i < 5; i++)
      for (let j = 0; j < 5; j++) {
        const weight = (3 - Math.abs(i - 2)) * (3 - Math.abs(j - 2));
        grid[corner + i * side + j] += weight;
        everyone[corner + i * side + j] += weight;
      }
  });
  const regions = [...grids].map(([category, grid]) => {
    const claims = grid.map((weight, cell) => weight * (weight / (everyone[cell] || 1)) ** 2);
    const cell = claims.indexOf(Math.max(...claims));
    const [column, row] = [(cell % side) - 2, Math.floor(cell / side) - 2];
    const isHome = grid[cell] >= 0.3 * everyone[cell] && grid[cell] >= 18;
    return {
      category,
      x: column / REGION_CELLS,
      y: row / REGION_CELLS,
      claim: isHome ? claims[cell] : 0,
    };
  });
  return regions
    .filter(({ claim }) => claim > 0)
    .sort((a, b) => b.claim - a.claim)
    .slice(0, MOST_REGIONS);
}

/**
 * Without a measure of their own, items are as well-known as they are often someone's neighbour.
 * @param {Data} data
 */
function prominence(data) {
  if (data.sizeColumn) return Array.from(data.sizes, (size) => size || 0);
  const counts = data.names.map(() => 1);
  for (const cell of data.nearest?.column("neighbour")?.cells ?? [])
    if (cell !== null && cell < counts.length) counts[cell]++;
  return counts;
}

/**
 * Dots are larger the better known they are, and the more of the frame the items spread over.
 * @param {number[]} known
 * @param {Places} places
 */
function radiiOf(known, { x, y, axes }) {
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
 * @param {Data} data
 * @param {Places} places
 * @param {Category | undefined} category To colour by.
 * @param {boolean} byHighest
 * @returns {Look}
 */
export function lookOf(data, places, category, byHighest) {
  const known = prominence(data);
  const radii = radiiOf(known, places);
  const items = range(known.length).reverse();
  if (category && category.column >= 0 && places.axes.length === 0) {
    const { values, low, high } = valuesOf(data, category);
    const shares = Array.from(values, (value) => (value - low) / (high - low) || 0);
    return {
      colours: rampColours(shares),
      radii: radii.map((radius, item) => radius * (0.8 + 0.6 * shares[item])),
      layers: items.sort((a, b) => shares[a] - shares[b]),
      naming: data.ranked((item) => known[item] * shares[item] ** 4),
      isAside: (item) => shares[item] < 0.25,
      regions: [],
      scale: [low, high],
    };
  }
  const isLabel = category && category.column < 0;
  const leading = isLabel
    ? data.labels.map((labels) => labels.find((label) => label === category))
    : leadingCategories(data, byHighest);
  /** @param {number} item */
  const interest = (item) => {
    if (isLabel) return Number(Boolean(leading[item]));
    return places.axes.length ? (places.x[item] + places.y[item]) ** 4 : 1;
  };
  return {
    colours: categoryColours(leading),
    radii,
    layers: [...items.filter((item) => !leading[item]), ...items.filter((item) => leading[item])],
    naming: data.ranked((item) => known[item] * interest(item)),
    isAside: (item) => interest(item) === 0,
    regions: places.axes.length ? [] : findRegions(places, leading),
    scale: [],
  };
}
