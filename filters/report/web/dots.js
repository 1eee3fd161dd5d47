// The map's canvas, and the items as dots. They are stamped straight into pixels: a canvas's own
// arcs are many times too slow to pan 50,000 of them.
import { data } from "./data.js";
import { element } from "./dom.js";

const STAMPS_PER_PIXEL = 4;
const OPACITY = 0.86;

export const canvas = element("canvas", { tabindex: "0", role: "application" });
export const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
// Of each item in the last frame, in CSS pixels.
export const [lefts, tops, radii] = [0, 0, 0].map(() => new Float32Array(data.names.length));
let image = new ImageData(1, 1);
/** @type {ReturnType<typeof makeStamp>[]} */
let stamps = [];

/** @param {number} rgb As a pixel holds it, on the little-endian machines that run browsers. */
const asPixel = (rgb) => ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16);

/** @param {number} radius Gives the pixels of a disc, each with its share of cover out of 256. */
function makeStamp(radius) {
  const reach = Math.ceil(radius);
  const offsets = [];
  const cover = [];
  for (let row = -reach; row <= reach; row++)
    for (let column = -reach; column <= reach; column++) {
      const share = Math.min(1, radius + 0.5 - Math.hypot(row, column));
      if (share < 0.1) continue;
      offsets.push(row * image.width + column);
      cover.push(256 * OPACITY * share);
    }
  return { reach, offsets: Int32Array.from(offsets), cover: Uint16Array.from(cover) };
}

/**
 * Replaces all that the canvas shows.
 * @param {{layers: number[], colours: number[]}} look
 * @param {number} ratio The canvas's pixels in a CSS pixel.
 * @param {number} ground
 */
export function drawDots({ layers, colours }, ratio, ground) {
  const { width, height } = canvas;
  if (image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    stamps = [];
  }
  const pixels = new Int32Array(image.data.buffer).fill(0xff000000 | asPixel(ground));
  for (let layer = 0; layer < layers.length; layer++) {
    const item = layers[layer];
    const left = Math.round(lefts[item] * ratio);
    const top = Math.round(tops[item] * ratio);
    const size = Math.round(radii[item] * ratio * STAMPS_PER_PIXEL);
    const { reach, offsets, cover } = (stamps[size] ??= makeStamp(size / STAMPS_PER_PIXEL));
    if (!(left >= reach && top >= reach && left < width - reach && top < height - reach)) continue;
    const middle = top * width + left;
    const colour = asPixel(colours[item]);
    for (let i = 0; i < offsets.length; i++) {
      const under = pixels[middle + offsets[i]];
      const share = cover[i];
      // Red and blue lie 16 bits apart, so one multiplication blends both.
      const outer = Math.imul(colour & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share);
      const green = (colour & 0xff00) * share + (under & 0xff00) * (256 - share);
      pixels[middle + offsets[i]] =
        0xff000000 | ((outer >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
    }
  }
  context.putImageData(image, 0, 0);
}
