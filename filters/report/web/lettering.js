// Names on the map, which never overlap, and the axes of a plot.
import { camera } from "./camera.js";
import { themed } from "./colours.js";
import { clamp } from "./dom.js";
import { context } from "./dots.js";
/** @import { View } from "./address.js" */
/** @import { Axis } from "./scene.js" */

/**
 * @typedef {{left: number, top: number, right: number, bottom: number, view?: View}} Box
 * @typedef {ReturnType<typeof handOf> & {plate?: string}} Hand A plate has an edge of this colour.
 */

const LONGEST_NAME = 30;

/** @type {Box[]} What is taken in this frame. */
export const boxes = [];
/** @type {Map<string, {text: string, width: number}>} */
const measured = new Map();

/**
 * @param {number} size
 * @param {number} weight
 * @param {number} air To keep around each name.
 */
export function handOf(size, weight, colour = "--ink", air = 0) {
  const font = `${weight} ${size}px ${themed("--sans")}`;
  return { font, size, air, colour: themed(colour), halo: themed("--card") };
}

/**
 * @param {string} name
 * @param {string} font
 */
function fitted(name, font) {
  let known = measured.get(font + name);
  if (!known) {
    const letters = [...name];
    if (letters.length > LONGEST_NAME) letters.splice(LONGEST_NAME - 1, Infinity, "…");
    context.font = font;
    known = { text: letters.join(""), width: context.measureText(letters.join("")).width };
    measured.set(font + name, known);
  }
  return known;
}

/** @param {Box} box */
export function isFree({ left, top, right, bottom }, air = 0) {
  /** @param {Box} box */
  const isApart = (box) =>
    box.left > right + air ||
    box.right < left - air ||
    box.top > bottom + air ||
    box.bottom < top - air;
  return camera.holds(left, top) && camera.holds(right, bottom) && boxes.every(isApart);
}

/** @type {(text: string, x: number, y: number, hand: Hand) => void} */
function paintText(text, x, y, { font, colour, halo, plate }) {
  if (context.font !== font) context.font = font;
  Object.assign(context, { strokeStyle: halo, lineWidth: 3.5, fillStyle: colour });
  if (!plate) context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

/**
 * Writes a name at the first of some sides of a point that has room, if any has.
 * @param {View} view What it names.
 * @param {number[]} point Its left, top and radius.
 * @param {Hand} hand
 * @param {number[][]} sides Each -1, 0 or 1 across and down.
 */
export function writeName(view, [left, top, radius], hand, sides) {
  const { text, width } = fitted(view.item ?? view.category ?? "", hand.font);
  const [half, rise] = hand.plate ? [width / 2 + 7, hand.size * 0.8] : [width / 2, hand.size * 0.6];
  for (const [across, down] of sides) {
    const x = across
      ? left + across * (half + radius + 3)
      : clamp(left, half + 3, camera.width - half - 3);
    const y = top + down * (rise + radius + 1);
    const box = { left: x - half, top: y - rise, right: x + half, bottom: y + rise, view };
    if (!isFree(box, hand.air)) continue;
    boxes.push(box);
    if (hand.plate) {
      context.beginPath();
      context.roundRect(box.left, box.top, 2 * half, 2 * rise, rise);
      Object.assign(context, { fillStyle: hand.halo, strokeStyle: hand.plate, lineWidth: 2 });
      context.fill();
      context.stroke();
    }
    paintText(text, x, y, hand);
    return true;
  }
  return false;
}

/** @param {Axis[]} axes Their grid lines are at round values, and about evenly spaced. */
export function drawAxes(axes) {
  const { width, height } = camera;
  const [from, to] = [camera.placeAt(56, height - 50), camera.placeAt(width - 20, 20)];
  axes.forEach((axis, isUp) => {
    const [low, high] = (isUp ? [from.y, to.y] : [from.x, to.x]).map((at) => clamp(at, 0, 1));
    const steps = (isUp ? height : width) < 500 ? 3 : 5;
    for (let step = 0; step <= steps && high > low; step++) {
      const [value, next] = [0, 1].map((i) =>
        axis.valueAt(low + ((high - low) * (step + i)) / steps),
      );
      const power = 10 ** Math.floor(Math.log10((next - value) * 0.6));
      const unit = (next - value) * 0.6 >= 5 * power ? 5 * power : power;
      const round = Number((Math.round(value / unit) * unit).toPrecision(8));
      const at = isUp ? camera.top(axis.placeOf(round)) : camera.left(axis.placeOf(round));
      context.fillStyle = themed("--soft") + "30";
      if (isUp) context.fillRect(56, Math.round(at), width - 76, 1);
      else context.fillRect(Math.round(at), 20, 1, height - 70);
      paintText(String(round), isUp ? 46 : at, isUp ? at : height - 40, handOf(11, 400, "--soft"));
    }
    context.save();
    context.translate(isUp ? 12 : width / 2, isUp ? height / 2 : height - 18);
    context.rotate(isUp ? -Math.PI / 2 : 0);
    paintText(axis.title, 0, 0, handOf(12, 600));
    context.restore();
    boxes.push({ left: 0, top: isUp ? 0 : height - 46, right: isUp ? 60 : width, bottom: height });
  });
}
