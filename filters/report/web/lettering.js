// Names on the map, which never overlap, and the axes of a plot.
import { clamp } from "./dom.js";
/** @import { View } from "./address.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Axis } from "./scene.js" */

/**
 * @typedef {{left: number, top: number, right: number, bottom: number, view?: View}} Box
 * @typedef {{font: string, size: number, colour: string, air: number, plate?: string}} Hand A plate has an edge of this colour.
 */

const LONGEST_NAME = 30;

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  if (letters.length > LONGEST_NAME) letters.splice(LONGEST_NAME - 1, Infinity, "…");
  return letters.join("");
}

export class Lettering {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    /** @type {Map<string, {text: string, width: number}>} */
    this.measured = new Map();
    /** @type {Box[]} What is taken in this frame. */
    this.boxes = [];
    this.frame = { width: 0, height: 0 };
    this.halo = "";
  }

  /**
   * @param {{width: number, height: number}} frame
   * @param {Box[]} covered By the controls.
   * @param {string} halo
   */
  begin(frame, covered, halo) {
    this.frame = frame;
    this.boxes = [...covered];
    this.halo = halo;
    Object.assign(this.context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  }

  /**
   * @param {string} name
   * @param {Hand} hand
   */
  measure(name, { font }) {
    let known = this.measured.get(font + name);
    if (!known) {
      const text = shortened(name);
      this.context.font = font;
      known = { text, width: this.context.measureText(text).width };
      this.measured.set(font + name, known);
    }
    return known;
  }

  /**
   * @param {Box} box
   * @param {number} air To keep around it.
   */
  isFree({ left, top, right, bottom }, air) {
    if (!(
      left >= 2 &&
      top >= 2 &&
      right <= this.frame.width - 2 &&
      bottom <= this.frame.height - 2
    ))
      return false;
    return this.boxes.every(
      (box) =>
        box.left > right + air ||
        box.right < left - air ||
        box.top > bottom + air ||
        box.bottom < top - air,
    );
  }

  /**
   * Writes a name at the first of some sides of a point that has room, if any has.
   * @param {View} view What it names.
   * @param {{left: number, top: number, radius: number}} point
   * @param {Hand} hand
   * @param {number[][]} sides Each -1, 0 or 1 across and down.
   */
  write(view, { left, top, radius }, hand, sides) {
    const { text, width } = this.measure(view.item ?? view.category ?? "", hand);
    const [half, rise] = hand.plate
      ? [width / 2 + 7, hand.size * 0.8]
      : [width / 2, hand.size * 0.6];
    for (const [across, down] of sides) {
      const x = across
        ? left + across * (half + radius + 3)
        : clamp(left, half + 3, this.frame.width - half - 3);
      const y = top + down * (rise + radius + 1);
      const box = { left: x - half, top: y - rise, right: x + half, bottom: y + rise, view };
      if (!this.isFree(box, hand.air)) continue;
      this.boxes.push(box);
      if (hand.plate) this.drawPlate(box, hand.plate);
      this.paint(text, x, y, hand);
      return true;
    }
    return false;
  }

  /**
   * @param {Box} box
   * @param {string} edge
   */
  drawPlate({ left, top, right, bottom }, edge) {
    const context = this.context;
    context.beginPath();
    context.roundRect(left, top, right - left, bottom - top, (bottom - top) / 2);
    Object.assign(context, { fillStyle: this.halo + "e6", strokeStyle: edge, lineWidth: 2 });
    context.fill();
    context.stroke();
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Hand} hand
   */
  paint(text, x, y, { font, colour, plate }) {
    const context = this.context;
    if (context.font !== font) context.font = font;
    Object.assign(context, { strokeStyle: this.halo, lineWidth: 3.5, fillStyle: colour });
    if (!plate) context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }

  /**
   * Grid lines at round values, about evenly spaced even on a scale of square roots.
   * @param {Axis[]} axes
   * @param {Camera} camera
   * @param {{tick: Hand, title: Hand, rule: string}} style
   */
  drawAxes(axes, camera, { tick, title, rule }) {
    const { width, height } = camera;
    const [from, to] = [camera.placeAt(56, height - 50), camera.placeAt(width - 20, 20)];
    axes.forEach((axis, isUp) => {
      const [low, high] = (isUp ? [from.y, to.y] : [from.x, to.x]).map((place) =>
        clamp(place, 0, 1),
      );
      const steps = (isUp ? height : width) < 500 ? 3 : 5;
      for (let step = 0; step <= steps && high > low; step++) {
        const [value, next] = [step, step + 1].map((i) =>
          axis.valueAt(low + ((high - low) * i) / steps),
        );
        const power = 10 ** Math.floor(Math.log10((next - value) * 0.6));
        const unit = (next - value) * 0.6 >= 5 * power ? 5 * power : power;
        const round = Number((Math.round(value / unit) * unit).toPrecision(8));
        const at = isUp ? camera.top(axis.placeOf(round)) : camera.left(axis.placeOf(round));
        this.context.fillStyle = rule;
        if (isUp) this.context.fillRect(56, Math.round(at), width - 76, 1);
        else this.context.fillRect(Math.round(at), 20, 1, height - 70);
        this.paint(String(round), isUp ? 40 : at, isUp ? at : height - 40, tick);
      }
      this.context.save();
      this.context.translate(isUp ? 14 : width / 2, isUp ? height / 2 : height - 18);
      this.context.rotate(isUp ? -Math.PI / 2 : 0);
      this.paint(axis.title, 0, 0, title);
      this.context.restore();
    });
    this.boxes.push({ left: 0, top: 0, right: 50, bottom: height });
    this.boxes.push({ left: 0, top: height - 46, right: width, bottom: height });
  }
}
