// One frame of the map: dots, the selection's lines, and as many names as there is room for.
import { camera } from "./camera.js";
import { colourName, themed, themedRgb } from "./colours.js";
import { data } from "./data.js";
import { clamp } from "./dom.js";
import { canvas, context, drawDots, lefts, radii, tops } from "./dots.js";
import { boxes, drawAxes, handOf, isFree, writeName } from "./lettering.js";
/** @import { View } from "./address.js" */
/** @import { Box, Hand } from "./lettering.js" */
/** @import { Look, Places } from "./scene.js" */

// Above, beside and below a dot, and then at its corners.
const ANY_SIDE = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
// Regions have names until one is this close.
const REGIONS_ZOOM = 2.5;
// In a frame, so many items are tried for a name, and only one in each cell of these pixels.
const NAME_TRIES = 500;
const NAME_CELL = 12;
// A dot of this radius can be seen, and clicked, through a name that lies over it.
const CLEAR_RADIUS = 2.5;

/** @param {number} item */
function boxOf(item) {
  const [left, top, radius] = [lefts[item], tops[item], radii[item]];
  return { left: left - radius, top: top - radius, right: left + radius, bottom: top + radius };
}

/** @type {(item: number, hand: Hand, sides?: number[][]) => boolean} */
const nameDot = (item, hand, sides = ANY_SIDE) =>
  camera.holds(lefts[item], tops[item]) &&
  writeName({ item: data.names[item] }, [lefts[item], tops[item], radii[item]], hand, sides);

/**
 * @param {number} item
 * @param {Look} look
 * @param {number} extra How much larger than its dot.
 */
function drawRing(item, { colours }, extra = 1) {
  radii[item] = Math.max(radii[item], 3) + extra;
  context.beginPath();
  context.arc(lefts[item], tops[item], radii[item], 0, 2 * Math.PI);
  context.fillStyle = "#" + colours[item].toString(16).padStart(6, "0");
  Object.assign(context, { strokeStyle: themed("--ink"), lineWidth: extra > 2 ? 2.5 : 1.25 });
  context.fill();
  context.stroke();
}

/**
 * @param {number[]} chosen An item and its neighbours.
 * @param {Look} look
 */
function drawSelection([item, ...neighbours], look) {
  context.fillStyle = themed("--card") + "44"; // the rest steps back
  context.fillRect(0, 0, camera.width, camera.height);
  context.beginPath();
  for (const other of neighbours) {
    context.moveTo(lefts[item], tops[item]);
    context.lineTo(lefts[other], tops[other]);
  }
  Object.assign(context, { strokeStyle: themed("--soft"), lineWidth: 1.25 });
  context.stroke();
  for (const other of neighbours) drawRing(other, look);
  drawRing(item, look, 3.5);
  boxes.push(...[item, ...neighbours].map(boxOf));
  // The item's own name must not go without a place, even if it then covers a neighbour's dot.
  if (!nameDot(item, handOf(15, 700))) {
    boxes.length -= neighbours.length;
    nameDot(item, handOf(15, 700));
  }
  for (const other of neighbours) nameDot(other, handOf(12.5, 600));
}

/**
 * @param {Look} look
 * @param {number[]} named Already.
 */
function drawNames({ regions, naming, isAside }, named) {
  const { zoom } = camera.shot;
  const isFar = zoom < REGIONS_ZOOM;
  const bold = handOf(camera.width < 500 ? 11.5 : 13, 700, "--ink", 2);
  for (const { category, x, y } of isFar ? regions : []) {
    const point = [camera.left(x), camera.top(y), camera.up / 45];
    const plated = { ...bold, plate: themed(colourName(category)) };
    if (camera.holds(point[0], point[1]))
      writeName({ category: category.name }, point, plated, ANY_SIDE);
  }
  const hand = handOf(11.5, 400, named.length ? "--soft" : "--ink", zoom < 1.5 ? 7 : 5);
  // In a crowd, a name that may be on any side of its dot could be anyone's.
  const sides = ANY_SIDE.slice(0, naming.length / zoom ** 2 < 200 ? 4 : 1);
  const [left, top] = [camera.left(0), camera.top(0)];
  const tried = new Set();
  // From afar, a gap is better left empty than given to the name of a stray.
  for (const item of naming.slice(0, Math.max(NAME_TRIES, naming.length / 4) * zoom ** 2)) {
    if (!camera.holds(lefts[item], tops[item]) || named.includes(item) || (isFar && isAside(item)))
      continue;
    // The cells move with the map, so that panning does not change who is tried.
    const cell =
      1e6 * Math.floor((lefts[item] - left) / NAME_CELL) +
      Math.floor((tops[item] - top) / NAME_CELL);
    if (tried.has(cell)) continue;
    // No name lies over a dot that has one.
    if (isFree(boxOf(item)) && nameDot(item, hand, sides)) boxes.push(boxOf(item));
    if (tried.add(cell).size === NAME_TRIES) break;
  }
}

/**
 * @param {Places} places
 * @param {Look} look
 * @param {{item?: number, hovered?: number, covered: Box[]}} state
 */
export function paintFrame({ x, y, axes }, look, { item, hovered, covered }) {
  const room = Math.sqrt((camera.width * camera.height) / x.length);
  const radius = clamp(0.46 * room ** 0.7 * camera.shot.zoom ** 0.42, 1.1, 6);
  for (let one = 0; one < x.length; one++) {
    lefts[one] = camera.left(x[one]);
    tops[one] = camera.top(y[one]);
    radii[one] = Math.max(radius * look.sizes[one], 0.9);
  }
  const ratio = canvas.width / camera.width;
  drawDots(look, ratio, themedRgb("--card"));
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  boxes.splice(0, Infinity, ...covered);
  drawAxes(axes);
  const chosen = item === undefined ? [] : [item, ...data.neighbours(item)];
  if (chosen.length) drawSelection(chosen, look);
  drawNames(look, chosen);
  if (hovered !== undefined && hovered !== item) drawRing(hovered, look);
}

/**
 * What is at a pixel: a clear dot, a name, or else the nearest dot within reach.
 * @param {number[]} point
 * @param {number} reach
 * @returns {View | undefined}
 */
export function findAt([left, top], reach) {
  let nearest = -1;
  let gap = reach;
  for (let item = 0; item < lefts.length; item++) {
    const [across, down] = [lefts[item] - left, tops[item] - top];
    const distance = Math.sqrt(across * across + down * down) - radii[item] / 2;
    if (distance < gap) [nearest, gap] = [item, distance];
  }
  const named = boxes.find(
    (box) =>
      box.view && left >= box.left && left <= box.right && top >= box.top && top <= box.bottom,
  )?.view;
  const dot = nearest < 0 ? undefined : { item: data.names[nearest] };
  const isOnDot = radii[nearest] >= CLEAR_RADIUS && gap <= radii[nearest] / 2;
  return isOnDot && !named?.category ? dot : (named ?? dot);
}
