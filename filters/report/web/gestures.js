// Mouse, fingers, wheel and keys, as moves of the map.
import { camera } from "./camera.js";
import { canvas } from "./dots.js";
import { choose, hover, moveMap, resetMap, unchoose, zoomMap } from "./map.js";
import { findAt } from "./painter.js";

const TAP_SLACK = 6;
const SWIPE_SLACK = 80;
const KEY_STEP = 60;
const WHEEL_REST_MS = 300;

/** @param {MouseEvent} event */
const pointOf = (event) => [event.offsetX, event.offsetY];

/** @param {number[][]} points Their middle, and how far apart the first two are. */
function grip([[x, y], [otherX, otherY] = [x, y]]) {
  return {
    middle: [(x + otherX) / 2, (y + otherY) / 2],
    spread: Math.hypot(x - otherX, y - otherY),
  };
}

function followPointers() {
  /** @type {Map<number, number[]>} */
  const down = new Map();
  let travel = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travel = down.size ? Infinity : 0;
    down.set(event.pointerId, pointOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    if (!down.has(event.pointerId)) return hover(point);
    const before = grip([...down.values()]);
    const after = grip([...down.set(event.pointerId, point).values()]);
    const drag = after.middle.map((at, i) => at - before.middle[i]);
    travel += Math.hypot(...drag);
    // One finger that goes up or down scrolls the page, and the browser soon takes it away.
    const isSwipe = event.pointerType === "touch" && travel < SWIPE_SLACK && down.size === 1;
    if (travel > TAP_SLACK && !(isSwipe && Math.abs(drag[1]) > Math.abs(drag[0])))
      moveMap(before.spread ? after.spread / before.spread : 1, before.middle, drag);
  });
  canvas.addEventListener("pointerup", (event) => down.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => hover());
  canvas.addEventListener("click", (event) => {
    const reach = matchMedia("(pointer: coarse)").matches ? 24 : 10;
    if (travel <= TAP_SLACK && event.detail < 2) choose(findAt(pointOf(event), reach));
  });
  canvas.addEventListener("dblclick", (event) => {
    unchoose();
    zoomMap(2, pointOf(event));
  });
}

// The wheel scrolls the page on if that is under way, or if the map can zoom out no further.
function followWheel() {
  let passedOn = -Infinity;
  addEventListener(
    "wheel",
    (event) => {
      const pixels = event.deltaY * (event.deltaMode ? 20 : 1);
      const factor = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0025)); // with Ctrl, a pinch
      const isOurs = event.target === canvas && event.timeStamp - passedOn > WHEEL_REST_MS;
      if (isOurs && (moveMap(factor, pointOf(event)) || event.ctrlKey)) event.preventDefault();
      else passedOn = event.timeStamp;
    },
    { passive: false },
  );
}

export function followGestures() {
  followPointers();
  followWheel();
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => moveMap(1, undefined, [KEY_STEP, 0]),
    ArrowRight: () => moveMap(1, undefined, [-KEY_STEP, 0]),
    ArrowUp: () => moveMap(1, undefined, [0, KEY_STEP]),
    ArrowDown: () => moveMap(1, undefined, [0, -KEY_STEP]),
    "+": () => zoomMap(1.6),
    "=": () => zoomMap(1.6),
    "-": () => zoomMap(1 / 1.6),
    0: () => resetMap(),
    Enter: () => choose(findAt([camera.width / 2, camera.height / 2], Infinity)),
    Escape: () => choose(),
  };
  canvas.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
}
