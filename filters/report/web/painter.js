// One frame of the map: dots, the selection's lines, and as many names as there is room for.
import { colourName, themed, themedRgb } from "./colours.js";
import { clamp } from "./dom.js";
import { Dots } from "./dots.js";
import { Lettering } from "./lettering.js";
/** @import { View } from "./address.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Data } from "./data.js" */
/** @import { Box, Hand } from "./lettering.js" */
/** @import { Look, Places } from "./scene.js" */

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

export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Data} data
   * @param {Camera} camera
   */
  constructor(canvas, data, camera) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.data = data;
    this.camera = camera;
    this.dots = new Dots(this.context);
    this.lettering = new Lettering(this.context);
    const count = data.names.length;
    this.lefts = new Float32Array(count);
    this.tops = new Float32Array(count);
    this.radii = new Float32Array(count);
  }

  /**
   * @param {number} size
   * @param {number} weight
   * @param {string} colour A custom property.
   * @param {number} air
   * @returns {Hand}
   */
  hand(size, weight, colour, air) {
    return { font: `${weight} ${size}px ${themed("--sans")}`, size, colour: themed(colour), air };
  }

  /** @param {number} item */
  point(item) {
    return { left: this.lefts[item], top: this.tops[item], radius: this.radii[item] };
  }

  /** @param {number} item */
  shows(item) {
    const { width, height } = this.camera;
    return (
      this.lefts[item] > 0 &&
      this.lefts[item] < width &&
      this.tops[item] > 0 &&
      this.tops[item] < height
    );
  }

  /**
   * @param {Places} places
   * @param {Look} look
   */
  project({ x, y }, { radii }) {
    const camera = this.camera;
    const room = Math.sqrt((camera.width * camera.height) / x.length);
    const radius = clamp(0.46 * room ** 0.7 * camera.shot.zoom ** 0.42, 1.1, 6);
    for (let item = 0; item < x.length; item++) {
      this.lefts[item] = camera.left(x[item]);
      this.tops[item] = camera.top(y[item]);
      this.radii[item] = Math.max(radius * radii[item], 0.9);
    }
  }

  /**
   * @param {number} item
   * @param {number} rgb
   * @param {number} extra How much larger than its dot.
   */
  ring(item, rgb, extra) {
    const context = this.context;
    const { left, top } = this.point(item);
    const radius = (this.radii[item] = Math.max(this.radii[item], 3) + extra);
    context.beginPath();
    context.arc(left, top, radius, 0, 2 * Math.PI);
    context.fillStyle = "#" + rgb.toString(16).padStart(6, "0");
    Object.assign(context, { strokeStyle: themed("--ink"), lineWidth: extra > 2 ? 2.5 : 1.25 });
    context.fill();
    context.stroke();
  }

  /** @param {number} item What its dot covers. */
  box(item) {
    const { left, top, radius } = this.point(item);
    return { left: left - radius, top: top - radius, right: left + radius, bottom: top + radius };
  }

  /**
   * @param {number} item
   * @param {number[]} neighbours
   * @param {Look} look
   */
  drawSelection(item, neighbours, { colours }) {
    const { context, data, lettering } = this;
    context.beginPath();
    for (const other of neighbours) {
      context.moveTo(this.lefts[item], this.tops[item]);
      context.lineTo(this.lefts[other], this.tops[other]);
    }
    Object.assign(context, { strokeStyle: themed("--soft"), lineWidth: 1.25 });
    context.stroke();
    for (const other of neighbours) this.ring(other, colours[other], 1);
    this.ring(item, colours[item], 3.5);
    const [strong, plain] = [this.hand(15, 700, "--ink", 0), this.hand(12.5, 600, "--ink", 0)];
    /** @type {(one: number, hand: Hand) => boolean} */
    const name = (one, hand) =>
      this.shows(one) &&
      lettering.write({ item: data.names[one] }, this.point(one), hand, ANY_SIDE);
    const free = lettering.boxes.length;
    lettering.boxes.push(...[item, ...neighbours].map((one) => this.box(one)));
    // The item's own name must not go without a place, even if it then covers a neighbour's dot.
    if (!name(item, strong)) {
      lettering.boxes.length = free + 1;
      name(item, strong);
    }
    for (const other of neighbours) name(other, plain);
  }

  /**
   * @param {Look} look
   * @param {Set<number>} named Already.
   */
  drawNames({ regions, naming, isAside }, named) {
    const { camera, lettering } = this;
    const isFar = camera.shot.zoom < REGIONS_ZOOM;
    const isSmall = camera.width < 500;
    for (const { category, x, y } of isFar ? regions : []) {
      const point = { left: camera.left(x), top: camera.top(y), radius: camera.up / 45 };
      const hand = this.hand(isSmall ? 11.5 : 13, 700, "--ink", 2);
      if (point.left > 0 && point.left < camera.width)
        lettering.write(
          { category: category.name },
          point,
          { ...hand, plate: themed(colourName(category)) },
          ANY_SIDE,
        );
    }
    const hand = this.hand(
      11.5,
      400,
      named.size ? "--soft" : "--ink",
      camera.shot.zoom < 1.5 ? 9 : 6,
    );
    // In a crowd, a name that may be on any side of its dot could be anyone's.
    const sides = ANY_SIDE.slice(0, naming.length / camera.shot.zoom ** 2 < 200 ? 4 : 1);
    const [left, top] = [camera.left(0), camera.top(0)];
    const tried = new Set();
    // From afar, a gap is better left empty than given to the name of a stray.
    const most = Math.max(NAME_TRIES, naming.length / 4) * camera.shot.zoom ** 2;
    for (const item of naming.slice(0, most)) {
      if (!this.shows(item) || named.has(item) || (isFar && isAside(item))) continue;
      // The cells move with the map, so that panning does not change who is tried.
      const cell =
        1e6 * Math.floor((this.lefts[item] - left) / NAME_CELL) +
        Math.floor((this.tops[item] - top) / NAME_CELL);
      if (tried.has(cell)) continue;
      // No name lies over a dot that has one.
      const dot = this.box(item);
      if (
        lettering.isFree(dot, 0) &&
        lettering.write({ item: this.data.names[item] }, this.point(item), hand, sides)
      )
        lettering.boxes.push(dot);
      if (tried.add(cell).size === NAME_TRIES) break;
    }
  }

  /**
   * @param {Places} places
   * @param {Look} look
   * @param {{item?: number, hovered?: number, covered: Box[]}} state
   */
  draw(places, look, { item, hovered, covered }) {
    const { camera, context, data, lettering } = this;
    const ratio = context.canvas.width / camera.width;
    this.project(places, look);
    this.dots.draw(this, look, ratio, themedRgb("--card"));
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    lettering.begin(camera, covered, themed("--card"));
    if (item !== undefined) {
      context.fillStyle = themed("--card") + "44"; // the rest steps back
      context.fillRect(0, 0, camera.width, camera.height);
    }
    const [tick, title] = [this.hand(11, 400, "--soft", 0), this.hand(12, 600, "--ink", 0)];
    if (places.axes.length)
      lettering.drawAxes(places.axes, camera, { tick, title, rule: themed("--soft") + "30" });
    const neighbours = item === undefined ? [] : data.neighbours(item);
    if (item !== undefined) this.drawSelection(item, neighbours, look);
    this.drawNames(look, new Set(item === undefined ? [] : [item, ...neighbours]));
    if (hovered !== undefined && hovered !== item) this.ring(hovered, look.colours[hovered], 1);
  }

  /**
   * What is at a pixel: a clear dot, a name, or else the nearest dot within reach.
   * @param {number[]} point
   * @param {number} reach
   * @returns {View | undefined}
   */
  find([left, top], reach) {
    let nearest = -1;
    let gap = reach;
    for (let item = 0; item < this.lefts.length; item++) {
      const [across, down] = [this.lefts[item] - left, this.tops[item] - top];
      const distance = Math.sqrt(across * across + down * down) - this.radii[item] / 2;
      if (distance < gap) [nearest, gap] = [item, distance];
    }
    const named = this.lettering.boxes.find(
      (box) =>
        box.view && left >= box.left && left <= box.right && top >= box.top && top <= box.bottom,
    );
    const dot = nearest < 0 ? undefined : { item: this.data.names[nearest] };
    const isOnDot = this.radii[nearest] >= CLEAR_RADIUS && gap <= this.radii[nearest] / 2;
    return isOnDot && !named?.view?.category ? dot : (named?.view ?? dot);
  }
}
