// Mouse, fingers, wheel and keys, as moves of the map.

/**
 * Points are [left, top], in the canvas's CSS pixels.
 * @typedef {object} Steered
 * @property {(factor: number, about?: number[], drag?: number[]) => boolean} move False at a limit.
 * @property {(factor: number, about?: number[]) => void} zoom Smoothly.
 * @property {(point: number[] | undefined, reach: number) => void} pick By default, at the middle.
 * @property {() => void} unpick
 * @property {(point?: number[]) => void} hover
 * @property {() => void} reset
 * @property {() => void} clear
 */

const TAP_SLACK = 6;
const SWIPE_SLACK = 80;
const KEY_STEP = 60;
const WHEEL_REST_MS = 300;

/** @param {number[][]} points Their middle, and how far apart the first two are. */
function grip([[x, y], [otherX, otherY] = [x, y]]) {
  return {
    middle: [(x + otherX) / 2, (y + otherY) / 2],
    spread: Math.hypot(x - otherX, y - otherY),
  };
}

/**
 * @param {HTMLElement} canvas
 * @param {Steered} map
 */
function followPointers(canvas, map) {
  /** @type {Map<number, number[]>} */
  const down = new Map();
  let travel = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travel = down.size ? Infinity : 0;
    down.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const point = [event.offsetX, event.offsetY];
    if (!down.has(event.pointerId)) return map.hover(point);
    const before = grip([...down.values()]);
    const after = grip([...down.set(event.pointerId, point).values()]);
    const drag = after.middle.map((at, i) => at - before.middle[i]);
    travel += Math.hypot(...drag);
    // One finger that goes up or down scrolls the page, and the browser soon takes it away.
    const isSwipe = event.pointerType === "touch" && travel < SWIPE_SLACK && down.size === 1;
    if (travel > TAP_SLACK && !(isSwipe && Math.abs(drag[1]) > Math.abs(drag[0])))
      map.move(before.spread ? after.spread / before.spread : 1, before.middle, drag);
  });
  canvas.addEventListener("pointerup", (event) => down.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => map.hover());
  canvas.addEventListener("click", (event) => {
    const reach = matchMedia("(pointer: coarse)").matches ? 24 : 10;
    if (travel <= TAP_SLACK && event.detail < 2) map.pick([event.offsetX, event.offsetY], reach);
  });
  canvas.addEventListener("dblclick", (event) => {
    map.unpick();
    map.zoom(2, [event.offsetX, event.offsetY]);
  });
}

/**
 * The wheel scrolls the page on if that is under way, or if the map can zoom out no further.
 * @param {HTMLElement} canvas
 * @param {Steered} map
 */
function followWheel(canvas, map) {
  let passedOn = -Infinity;
  addEventListener(
    "wheel",
    (event) => {
      const pixels = event.deltaY * (event.deltaMode ? 20 : 1);
      const factor = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0025)); // with Ctrl, a pinch
      const isOurs = event.target === canvas && event.timeStamp - passedOn > WHEEL_REST_MS;
      if (isOurs && (map.move(factor, [event.offsetX, event.offsetY]) || event.ctrlKey))
        event.preventDefault();
      else passedOn = event.timeStamp;
    },
    { passive: false },
  );
}

/**
 * @param {HTMLElement} canvas
 * @param {Steered} map
 */
export function followGestures(canvas, map) {
  followPointers(canvas, map);
  followWheel(canvas, map);
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => map.move(1, undefined, [KEY_STEP, 0]),
    ArrowRight: () => map.move(1, undefined, [-KEY_STEP, 0]),
    ArrowUp: () => map.move(1, undefined, [0, KEY_STEP]),
    ArrowDown: () => map.move(1, undefined, [0, -KEY_STEP]),
    "+": () => map.zoom(1.6),
    "=": () => map.zoom(1.6),
    "-": () => map.zoom(1 / 1.6),
    0: () => map.reset(),
    Enter: () => map.pick(undefined, Infinity),
    Escape: () => map.clear(),
  };
  canvas.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
}
