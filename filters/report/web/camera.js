// What part of the places shows, and at which pixels.
import { clamp } from "./dom.js";
/** @import { Places } from "./scene.js" */

/** @typedef {{x: number, y: number, zoom: number}} Shot The middle of the frame, and how close. */

/** @type {Shot} */
export const WHOLE = { x: 0.5, y: 0.5, zoom: 1 };
const LEAST_ZOOM = 0.6;
const MOST_ZOOM = 1000;

/** @param {Shot} shot */
export const spellShot = ({ x, y, zoom }) =>
  [x.toFixed(5), y.toFixed(5), zoom.toPrecision(4)].map(Number).join();

/** @param {string} [text] */
export function parseShot(text = "") {
  const [x, y, zoom] = text.split(",").map(Number);
  return isFinite(x + y + zoom) ? { x, y, zoom: clamp(zoom, LEAST_ZOOM, MOST_ZOOM) } : undefined;
}

/**
 * On the way between two shots. The middle moves in step with the width, so the goal stays in view.
 * @type {(from: Shot, to: Shot, part: number) => Shot}
 */
export function shotBetween(from, to, part) {
  const zoom = from.zoom * (to.zoom / from.zoom) ** part;
  const widths = 1 / to.zoom - 1 / from.zoom;
  const moved = Math.abs(widths) > 1e-6 ? (1 / zoom - 1 / from.zoom) / widths : part;
  return { x: from.x + (to.x - from.x) * moved, y: from.y + (to.y - from.y) * moved, zoom };
}

class Camera {
  shot = WHOLE;
  width = 0;
  height = 0;
  // The pixels from place 0 to place 1, at a zoom of 1.
  across = 1;
  up = 1;
  // The least and most of x and of y.
  bounds = [0, 1, 0, 1];

  /**
   * @param {number} width
   * @param {number} height
   * @param {Places} places
   */
  frame(width, height, { aspect, x, y }) {
    this.bounds = [x, y].flatMap((places) =>
      [Math.min, Math.max].map((end) => places.reduce((a, b) => end(a, b || 0), 0.5)),
    );
    this.width = width;
    this.height = height;
    this.across = Math.max(width - (aspect ? Math.min(90, width / 8) : 130), 1);
    this.up = Math.max(height - (aspect ? 100 : 130), 1);
    if (aspect) this.across = Math.min(this.across, this.up * aspect);
    if (aspect) this.up = this.across / aspect;
  }

  /** @param {Shot} shot Its middle is kept among the dots, so that they never all leave the frame. */
  kept({ x, y, zoom }) {
    const [left, right, bottom, top] = this.bounds;
    return { x: clamp(x, left, right), y: clamp(y, bottom, top), zoom };
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  holds(left, top) {
    return left > 0 && left < this.width && top > 0 && top < this.height;
  }

  /** @param {number} x */
  left(x) {
    return this.width / 2 + (x - this.shot.x) * this.across * this.shot.zoom;
  }

  /** @param {number} y */
  top(y) {
    return this.height / 2 - (y - this.shot.y) * this.up * this.shot.zoom;
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  placeAt(left, top) {
    const { x, y, zoom } = this.shot;
    return {
      x: x + (left - this.width / 2) / (this.across * zoom),
      y: y - (top - this.height / 2) / (this.up * zoom),
    };
  }

  /**
   * The shot after zooming about a pixel, and then dragging.
   * @param {number} factor
   * @param {number[]} about
   * @param {number[]} drag
   * @returns {Shot}
   */
  moved(factor, [left, top] = [this.width / 2, this.height / 2], [right, down] = [0, 0]) {
    const held = this.placeAt(left, top);
    const zoom = clamp(this.shot.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    return {
      x: held.x - (left + right - this.width / 2) / (this.across * zoom),
      y: held.y + (top + down - this.height / 2) / (this.up * zoom),
      zoom,
    };
  }

  /**
   * A shot of an item with most of its neighbours: one that lies far off should not hide the rest.
   * @param {Places} places
   * @param {number} item
   * @param {number[]} neighbours
   * @returns {Shot}
   */
  around({ x, y }, item, neighbours) {
    if (isNaN(x[item] + y[item])) return WHOLE;
    /** @param {number} other */
    const reach = (other) =>
      Math.max(
        (Math.abs(x[other] - x[item]) * this.across) / this.width,
        (Math.abs(y[other] - y[item]) * this.up) / this.height,
      );
    const reaches = Float64Array.from(neighbours, reach).sort();
    const fitting = 0.3 / reaches[Math.floor(0.7 * reaches.length)] || Infinity;
    const zoom = Math.min(fitting, Math.sqrt(x.length) / 3.5);
    const isInWhole = Math.max(Math.abs(x[item] - 0.5), Math.abs(y[item] - 0.5)) <= 0.5;
    return zoom < 1.5 && isInWhole ? WHOLE : { x: x[item], y: y[item], zoom: Math.max(zoom, 1) };
  }
}

export const camera = new Camera();
